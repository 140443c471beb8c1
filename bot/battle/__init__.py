"""Battles: their rules, their wording and the host that moves them along."""
