"""A page of screens and prose, whether a server or the browser itself runs them."""
