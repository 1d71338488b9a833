"""A local web app. server.py has its routes, and static/ its page. The other files each serve one tab."""
