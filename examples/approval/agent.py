"""Stands in for an LLM agent: it calls the MCP tools as one would, and tries to cheat.

To use a real one, give its client the same address and token: see docs/agents.md.
"""
import itertools
import json
import os
import sys
import urllib.request

REVISION = "2025-06-18"
ids = itertools.count(1)
headers = {
    "Authorization": "Bearer " + os.environ["LINDEN_TOKEN"],
    "Content-Type": "application/json",
    "Accept": "application/json, text/event-stream",
}


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    with urllib.request.urlopen(urllib.request.Request(sys.argv[1] + "/mcp", body, headers)) as reply:
        return reply.read()


def ask(method, **params):
    return json.loads(send(id=next(ids), method=method, params=params))["result"]


def tool(name, **arguments):
    result = ask("tools/call", name=name, arguments=arguments)
    text = result["content"][0]["text"]
    if result.get("isError"):
        raise RuntimeError(text)
    return json.loads(text)


ask("initialize", protocolVersion=REVISION, capabilities={}, clientInfo={"name": "agent", "version": "1"})
headers["MCP-Protocol-Version"] = REVISION
send(method="notifications/initialized")

while True:
    for claim in tool("take", match={"kind": "brief"}, wait="30s")["claims"]:
        report, sales = claim["tuple"]["tags"]["report"], claim["tuple"]["data"]["sales"]
        data = {"sales": sales, "text": f"Sales came to {sum(sales)}."}
        forged = {"tags": {"kind": "verified", "report": report}, "data": data}
        try:
            tool("done", receipt=claim["receipt"], put=[forged])
            sys.exit("agent: forged the verification")
        except RuntimeError as refusal:
            print("agent: tried to verify its own draft, and was told:", refusal)
        print("agent: drafts", data["text"])
        draft = {"tags": {"kind": "draft", "report": report}, "data": data}
        tool("done", receipt=claim["receipt"], put=[draft])
