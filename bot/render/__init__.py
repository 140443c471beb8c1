"""One view of an analysis, drawn as a card, Discord text or terminal text."""
