from typing import assert_type

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def report(frame: pd.DataFrame) -> float:
    frame = frame.dropna(subset=["a"]).astype({"a": int}).assign(b=lambda rows: rows.a * 2).set_index("k")
    frame.loc[frame["a"] > 1, "b"] = 0
    frame.columns = [name.lower() for name in frame.columns]
    frame.rename(columns=str.upper, inplace=True)
    wide = frame.pivot_table(index="a", values="b", aggfunc="sum").fillna(0).T
    assert_type(frame[["a", "b"]], pd.DataFrame)
    print(wide.iloc[0, 1], frame["a"].value_counts().idxmax(), frame.a.rolling(2).mean().shift(1).plot())
    print(frame["a"].apply(str).str.len().between(1, 2), len(frame[~frame["a"].isna() & (frame["b"] < 2)]))
    print(pd.cut(frame["a"], 3).cat.codes, pd.date_range("2024", periods=2).year, pd.Series([1]).map({1: 2}).sum() + 1)
    print(frame.groupby(["a"]).size().reset_index(name="n").nlargest(1, "n"), frame.apply(sum, axis=1).tolist())
    print((pd.Timestamp("2024") + pd.Timedelta(days=1)).strftime("%Y"), pd.DataFrame([[1]], columns=["a"]).to_csv().strip())
    print(np.abs(frame["a"] - frame["b"]).rolling(2), np.log(frame).head(), np.round(frame, 1).T.iloc[0])
    np.abs(np.zeros(2)).rolling(2)  # E
    assert_type(frame["a"], pd.Series)
    for name, part in frame.groupby("a"):
        print(name.upper(), part.head(), pd.Period("2024").start_time)
    for row in frame.itertuples():
        print(row.a)
    if frame.empty or pd.isna(frame["a"].max()) or frame.duplicated().any():
        return round(frame["a"].std(), 2)
    frame.head(1, 2)  # E
    frame.sort_values("a", ascendng=True)  # E
    return frame["a"].mean()
print(pd.offsets.CustomBusinessDay().weekmask)
print(pd.DatetimeIndex(["2020-01-01"], freq=None).year)
pd.DatetimeIndex(["2020-01-01"], frq="D")  # E


def compounded(returns: ArrayLike) -> ArrayLike:
    returns.resample("D")  # E
    return returns


totals = compounded(pd.Series([1.0]))
print(totals.resample("D"), compounded(totals).iloc[0])
totals.resampel("D")  # E


def daily(returns):
    returns = compounded(returns)
    return returns.resample("D")
