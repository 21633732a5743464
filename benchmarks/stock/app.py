"""The baseline: the same four charts from stock parts, with Streamlit's default settings."""

import sys
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import lasso_path

sys.path.append(str(Path(__file__).parents[2]))
from benchmarks.shapes import table


@st.cache_data
def path(shape):
    data = table(shape)
    X, y = (data[:, :-1] - data[:, :-1].mean(axis=0)) / data[:, :-1].std(axis=0), data[:, -1]
    alphas, slopes, _ = lasso_path(X, y - y.mean(), alphas=200)
    rss = np.square((y - y.mean())[:, None] - X @ slopes).sum(axis=0)
    return X[:500], y[:500], y.mean(), 2 * len(y) * alphas, slopes, rss


st.set_page_config(layout="wide")
X, y, mean, lambdas, slopes, rss = path(st.query_params.get("shape", "diabetes"))
stop = st.slider("lambda", 0, 199, 100)
size = np.abs(slopes).sum(axis=0)
figures = [
    go.Figure(go.Scatter(x=mean + X @ slopes[:, stop], y=y, mode="markers")),
    go.Figure(go.Scatter(x=lambdas, y=np.full(200, mean))),
    go.Figure([go.Scatter(x=lambdas, y=curve) for curve in (rss, lambdas * size, rss + lambdas * size, size)]),
    go.Figure([go.Scatter(x=lambdas, y=curve) for curve in slopes]),
]
for index, (figure, column) in enumerate(zip(figures, st.columns(2) + st.columns(2), strict=True)):
    if index:
        figure.update_xaxes(type="log").add_vline(lambdas[stop])
    figure.update_layout(title=f"stop {stop}", height=260, showlegend=False, margin={"t": 30, "b": 0})
    column.plotly_chart(figure, key=f"chart {index}")
