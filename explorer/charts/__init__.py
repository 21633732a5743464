"""Plotly figures and live numbers from model results. No Streamlit."""
