"""An NLU component that adds the trip's details to a message as entities."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from trips.details import find_details


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class TripRecognizer(GraphComponent):
    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "TripRecognizer":
        return cls()

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            text = message.get("text") or ""
            details = [] if text.startswith("/") else find_details(text)
            if details:
                entities = [
                    {k: v for k, v in each._asdict().items() if v is not None} for each in details
                ]
                message.set("entities", entities, add_to_output=True)
                # Whatever else it says ("no, from Daegu"), a message with details gives them.
                picks = all(detail.entity == "number" for detail in details)
                intent = {"name": "pick" if picks else "inform", "confidence": 1.0}
                message.set("intent", intent, add_to_output=True)
        return messages
