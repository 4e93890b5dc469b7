"""What stands between the network and Streamlit: who may connect, and when their data goes."""
