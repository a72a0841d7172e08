"""Trains DreamGuard on the features that the TypeScript computed."""

from pathlib import Path

WORK = Path(__file__).resolve().parent.parent / "work"
