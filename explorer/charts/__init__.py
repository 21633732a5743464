"""What every view draws with: the fits along λ, scenes, axes and marks. No Streamlit."""
