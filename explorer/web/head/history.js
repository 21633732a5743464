// Streamlit would add an entry to the history as soon as Python tidies the first address. web/history.js writes them all.

history.pushState = () => {};
