"""The travel bot's rasa-sdk actions."""
