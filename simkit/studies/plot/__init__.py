"""`plot`: a saved result's figures again, for a paper."""
