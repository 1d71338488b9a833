"""The bridge to Numba. Nothing else imports it, and it is loaded only when a game is compiled."""
