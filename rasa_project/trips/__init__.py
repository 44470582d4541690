"""The travel bot's own logic, which needs nothing from Rasa."""
