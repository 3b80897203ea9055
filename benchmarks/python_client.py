"""The Python client's side of `benchmarks/run features`.

Each line of input names an operation of `Caller.java` and its argument. Each line of output says
how many triggers or events that operation handled.
"""

import itertools
import json
import sys
from pathlib import Path

from triggerd import Client, Spec


def run(triggerd: Client, operation: str, argument: str) -> int:
    match operation:
        case "register":
            lines = Path(argument).read_text(encoding="utf-8").splitlines()
            return len(triggerd.register_all(Spec(**json.loads(line)) for line in lines))
        case "search":
            return len(list(itertools.islice(triggerd.find(q=argument), 100)))
        case "cancel":
            return triggerd.apply(triggerd.prepare_cancel(queue=argument)).done
        case "retry":
            return triggerd.apply(triggerd.prepare_retry(queue=argument)).done
        case "consume":
            count = 0
            while events := triggerd.events(argument, limit=1000):
                triggerd.ack(argument, events)
                count += len(events)
            return count
        case "get":
            triggerd.get(argument)
            return 1
    raise ValueError(f"unknown operation {operation}")


if __name__ == "__main__":
    with Client() as client:
        print(0, flush=True)  # Says that it has started.
        for request in sys.stdin:
            print(run(client, *request.rstrip("\n").split(" ", 1)), flush=True)
