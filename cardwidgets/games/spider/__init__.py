"""Spider: two decks, ten columns, and whole suits to gather."""

from cardwidgets.games.spider.rules import Spider

__all__ = ["Spider"]
