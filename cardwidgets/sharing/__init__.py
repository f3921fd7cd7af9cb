"""Handing a game on: a page that plays by itself, links into it, and a site of notebooks."""
