"""The series of pandas and Polars, around the form that reads their values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _native
from .base import Array, Form, Mask


class Pandas(Form):
    """Results as series with the input's index."""

    def __init__(self, given: Any, inner: Form, from_arrow: bool) -> None:
        self.given, self.inner, self.column = given, inner, inner.column
        self.from_arrow = from_arrow

    def _series(self, values: Any, dtype: Any = None) -> Any:
        import pandas as pd

        return pd.Series(values, index=self.given.index, dtype=dtype)

    def grids(self, answers: _native.Answers, present: Mask) -> Any:
        grids, dtype = self.inner.grids(answers, present), self.given.dtype
        if self.from_arrow:
            return self._series(dtype.__from_arrow__(grids))
        return self._series(grids, None if dtype.name == "category" else dtype)

    def numbers(self, values: Array, present: Mask | None = None) -> Any:
        if present is None:
            return self._series(np.array(values))
        nullable = {"b": "boolean", "i": "Int64"}.get(values.dtype.kind)
        return self._series(np.array(values), nullable).where(present)

    def labels(self, codes: Array, names: Sequence[str], present: Mask | None = None) -> Any:
        import pandas as pd

        signed = codes.astype(np.int8)
        if present is not None:
            signed[~present] = -1
        return self._series(pd.Categorical.from_codes(signed, list(names)))


class Polars(Form):
    """Results as Polars series."""

    def __init__(self, given: Any, inner: Form) -> None:
        self.given, self.inner, self.column = given, inner, inner.column

    def grids(self, answers: _native.Answers, present: Mask) -> Any:
        import polars as pl

        dtype = self.given.dtype if self.given.dtype.is_nested() else None
        return pl.Series(self.given.name, self.inner.grids(answers, present), dtype)

    def numbers(self, values: Array, present: Mask | None = None) -> Any:
        import polars as pl

        series = pl.Series(np.array(values))
        return series if present is None else series.scatter(np.flatnonzero(~present), None)

    def labels(self, codes: Array, names: Sequence[str], present: Mask | None = None) -> Any:
        import polars as pl

        return pl.Series(names, dtype=pl.Enum(names)).gather(self.numbers(codes, present))
