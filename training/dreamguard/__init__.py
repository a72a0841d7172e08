"""Trains DreamGuard on the features that the TypeScript computed."""

import os
from pathlib import Path

# Both libraries report their use unless told not to before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

WORK = Path(__file__).resolve().parent.parent / "work"
