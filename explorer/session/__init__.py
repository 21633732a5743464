"""One visitor's state, the messages that change it, and links. Nothing here imports Streamlit."""
