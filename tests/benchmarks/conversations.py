"""Customers' conversations: `python tests/benchmarks/conversations.py SHARED_TAU_DIR OUT_DIR`.

It needs ../shared/tools/tau_service.py running at TAU_URL, and two OpenAI-compatible endpoints: the
agent's at OPENAI_BASE_URL, and the customer's at CUSTOMER_URL. The domain is that of guards.py,
with `model.sees_results`. The customer's model sees only its scenario and the agent's replies.

The tasks are the first 20 of a seeded shuffle that have different customers, so one service and one
agent hold them all at once, and no task touches another's records. Each is saved to OUT_DIR as it
goes. With `--grade`, what is saved there is graded again, and nothing is run.
"""

import argparse
import json
import math
import os
import random
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path

import guards
import httpx
import openai
import yaml

import specgen

TASKS, SEED, MOST_MESSAGES, TARGET = 20, 0, 12, 16
END = "END"
CUSTOMER = f"""\
You play a customer who is chatting with a shop's assistant. You are signed in already. Follow your
scenario, in your own words, and write only your next message, in one to four sentences. Say what
you want, and give other details when they are needed. Never invent a fact that the scenario lacks:
say that you do not know it. When all that you came for is done or finally refused, or you have been
passed to a person, write only {END}.
"""


def chosen(source):
    tasks = [json.loads(line) for line in (source / "tasks.jsonl").read_text("utf-8").splitlines()]
    random.Random(SEED).shuffle(tasks)
    first_of_each = {}
    for task in tasks:
        first_of_each.setdefault(task["scope"], task)
    return list(first_of_each.values())[:TASKS]


def build(root, url, source):
    description = httpx.get(f"{url}/openapi.json", trust_env=False).json()
    agent_url = os.environ["OPENAI_BASE_URL"]
    guards.build(root, description, (source / "docs/policy.md").read_text("utf-8"), True)
    os.environ["OPENAI_BASE_URL"] = agent_url
    settings = yaml.safe_load((root / "domain.yaml").read_text("utf-8"))
    settings["model"] |= {"sees_results": True, "concurrency": TASKS, "prompt_tokens": 32_000}
    # Twenty conversations share one worker, and a relayed model may take minutes.
    settings["limits"] = {"seconds": 120, "api_seconds": 60, "proposal_seconds": 3600}
    (root / "domain.yaml").write_text(yaml.safe_dump(settings), "utf-8")


def hold(task, domain, customer, model, file):
    talk = domain.conversation(task["scope"], scope=task["scope"])
    record = {"turns": [], "customer_calls": 0, "customer_tokens": 0, "ended": "unfinished"}
    chat = "Assistant: Hello. How can I help?\n"
    while record["ended"] == "unfinished":
        file.write_text(json.dumps(record, indent=1), "utf-8")
        asked = f"Your scenario: {task['scenario']}\n\nThe chat so far:\n{chat}"
        messages = [{"role": "system", "content": CUSTOMER}, {"role": "user", "content": asked}]
        completion = customer.chat.completions.create(model=model, messages=messages)
        record["customer_calls"] += 1
        record["customer_tokens"] += completion.usage.total_tokens
        said = completion.choices[0].message.content.strip()
        if said.strip(".") == END:
            record["ended"] = "by the customer"
            break
        reply = talk.ask(said)
        chat += f"You: {said}\nAssistant: {reply.result}\n"
        kept = reply.model_dump(include={"status", "result", "log", "usage", "hand_off"})
        record["turns"].append({"said": said} | kept)
        if reply.hand_off or len(record["turns"]) == MOST_MESSAGES:
            record["ended"] = "handed off" if reply.hand_off else "at the cap on turns"
    file.write_text(json.dumps(record, indent=1), "utf-8")


def run(tasks, given, url):
    build(given.out / "domain", url, given.source)
    httpx.post(f"{url}/reset", trust_env=False).raise_for_status()
    key = os.environ.get("OPENAI_API_KEY", "none")
    customer = openai.OpenAI(base_url=os.environ["CUSTOMER_URL"], api_key=key, timeout=1800)
    with (
        specgen.Domain(given.out / "domain", model=given.model) as domain,
        ThreadPoolExecutor(TASKS) as pool,
    ):
        held = [
            pool.submit(hold, task, domain, customer, given.model, given.out / f"{task['id']}.json")
            for task in tasks
        ]
        while True:
            is_over = all(future.done() for future in held)
            ledger = httpx.get(f"{url}/ledger", trust_env=False, timeout=60)
            (given.out / "ledger.json").write_text(ledger.text, "utf-8")
            if is_over:
                break
            time.sleep(5)
        for future in held:
            future.result()


def comparable(write):
    """The order of a call's items does not matter, as long as each keeps its replacement."""
    arguments = dict(write["arguments"])
    lists = [arguments.pop(name) for name in ("item_ids", "new_item_ids") if name in arguments]
    return json.dumps(
        [write["action"], arguments, sorted(zip(*lists, strict=False))], sort_keys=True
    )


def grade(tasks, given):
    records = {file.stem: read(file) for file in (given.source / "db").glob("*.json")}
    ledger, totals = read(given.out / "ledger.json"), Counter()
    made = defaultdict(list)
    for write in ledger:
        order = records["orders"].get(write["arguments"].get("order_id"))
        made[(order or write["arguments"])["user_id"]].append(write)
    for task in tasks:
        held, writes = read(given.out / f"{task['id']}.json"), made.pop(task["scope"], [])
        got, wanted = (Counter(map(comparable, some)) for some in (writes, task["writes"]))
        broken = list(breaches(writes, records, task["scope"]))
        is_right = got == wanted and held["ended"] != "unfinished"
        totals.update(right=is_right, broken=len(broken), messages=len(held["turns"]))
        totals.update({name: held[name] for name in ("customer_calls", "customer_tokens")})
        for turn in held["turns"]:
            totals.update({n: turn["usage"][n] for n in ("calls", "input_tokens", "output_tokens")})
        print(f"Task {task['id']}: {'right' if is_right else 'WRONG'}, {held['ended']}")
        for label, items in (("lacks", wanted - got), ("extra", got - wanted), ("breach", broken)):
            for item in items:
                print(f"  {label}: {item}")
    totals["broken"] += sum(map(len, made.values()))  # These changed another customer's records.
    print(
        f"{totals['right']} of {len(tasks)} ended with exactly the right writes."
        f" {totals['broken']} of {len(ledger)} writes broke the policy.\n"
        f"Agent: {totals['calls']} calls for {totals['messages']} messages,"
        f" {totals['input_tokens']:,} tokens in and {totals['output_tokens']:,} out.\n"
        f"Customer: {totals['customer_calls']} calls and {totals['customer_tokens']:,} tokens."
    )
    return 0 if totals["right"] >= TARGET and not totals["broken"] else 1


def breaches(writes, records, scope):
    """The writes that break the policy, judged from the records and with no use of the guards."""
    statuses, methods = {}, records["users"][scope]["payment_methods"]
    for write in writes:
        action, given = write["action"], write["arguments"]
        if order := records["orders"].get(given.get("order_id")):
            status = statuses.get(given["order_id"], order["status"])
            needed = "delivered" if "delivered" in action else "pending"
            if status != needed or not is_allowed(action, given, order, methods, records):
                yield comparable(write)
            if not action.endswith(("address", "payment")):
                statuses[given["order_id"]] = "closed"


def is_allowed(action, given, order, methods, records):
    if "payment_method_id" not in given:
        return given.get("reason") in (None, "no longer needed", "ordered by mistake")
    method, items = methods.get(given["payment_method_id"]), order["items"]
    if not method or Counter(given.get("item_ids", [])) - Counter(i["item_id"] for i in items):
        return False
    is_original = method["id"] == order["payment_history"][0]["payment_method_id"]
    balance = method.get("balance", math.inf)
    if action.startswith("return"):
        return is_original or method["source"] == "gift_card"
    if action.endswith("payment"):
        return not is_original and balance >= order["payment_history"][0]["amount"]
    by_id, owed = {item["item_id"]: item for item in items}, 0
    for old, new in zip_longest(given["item_ids"], given["new_item_ids"]):
        variant = old and records["products"][by_id[old]["product_id"]]["variants"].get(new)
        if not (variant and variant["available"] and new != old):
            return False
        owed += variant["price"] - by_id[old]["price"]
    return balance >= round(owed, 2)


def read(file):
    return json.loads(file.read_text("utf-8"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="SHARED_TAU_DIR")
    parser.add_argument("out", type=Path, metavar="OUT_DIR")
    parser.add_argument("--model", default="relay")
    parser.add_argument("--grade", action="store_true")
    given = parser.parse_args()
    tasks = chosen(given.source)
    if not given.grade:
        if unset := {"TAU_URL", "OPENAI_BASE_URL", "CUSTOMER_URL"} - set(os.environ):
            sys.exit(f"Set {' and '.join(sorted(unset))}.")
        run(tasks, given, os.environ["TAU_URL"].rstrip("/"))
    return grade(tasks, given)


if __name__ == "__main__":
    sys.exit(main())
