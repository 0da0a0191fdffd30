"""Checks each draft's arithmetic, over plain HTTP."""
import json
import os
import sys
import urllib.request

headers = {"Authorization": "Bearer " + os.environ["LINDEN_TOKEN"], "Content-Type": "application/json"}


def post(operation, **body):
    url = f"{sys.argv[1]}/v1/spaces/default/{operation}"
    with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


while True:
    for claim in post("take", match={"kind": "draft"}, wait="30s")["claims"]:
        draft = claim["tuple"]
        total = sum(draft["data"]["sales"])
        if draft["data"]["text"].endswith(f" {total}."):
            print("verifier: the sum is right, in the draft from", draft["putBy"])
            # If the person rejects it, it becomes a brief again.
            tags = {"kind": "verified", "report": draft["tags"].get("report"), "onReject": "brief"}
            post("done", receipts=[claim["receipt"]], put=[{"tags": tags, "data": draft["data"]}])
        else:
            post("fail", receipt=claim["receipt"], error=f"the sales add up to {total}", dead=True)
