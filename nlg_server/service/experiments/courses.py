"""What finishing means for a bot's tasks."""

from collections.abc import Collection, Sequence

from nlg_server.config.schema import Intention
from nlg_server.rasa.progress import Course
from nlg_server.service.bot import Bot


def course_for(bot: Bot, tasks: Collection[str] = ()) -> Course:
    """With no `tasks`, for all of them."""
    config = bot.config
    tasks = [task for task in config.tasks if not tasks or task in tasks]
    goals = [(response, goal) for response, goal in bot.goals if goal.task in tasks]
    return Course(
        required_slots={task: slots for task in tasks if (slots := required_slots(bot, task))},
        forms=bot.domain.forms.keys(),
        prompts={response for response, _ in goals},
        questions={response for response, goal in goals if goal.intention is not Intention.INFORM},
        goal_responses={
            response
            for task in tasks
            for response in config.experiments.goal_responses.get(task, ())
        },
        asides=config.feedback.intents.keys(),
    )


def required_slots(bot: Bot, task: str) -> Sequence[str]:
    """Empty if only a goal response can finish the task."""
    asked = [slot.name for slot in bot.config.tasks[task].slots.values() if slot.questions]
    usual = bot.domain.forms.get(task) or bot.domain.flows.get(task) or asked
    return bot.config.experiments.required_slots.get(task, usual)
