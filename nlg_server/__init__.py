"""An NLG server for Rasa."""
