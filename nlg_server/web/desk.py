"""The one thread in which the studio's work is done, so that `/nlg` does not wait for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

# More threads that compute would each take their share of the interpreter from `/nlg`.
_desk = ThreadPoolExecutor(1, "studio")


async def at_desk(use_case: Callable[..., Any], *arguments: object) -> Any:
    return await asyncio.get_running_loop().run_in_executor(_desk, use_case, *arguments)
