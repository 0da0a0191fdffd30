// Works as an agent would, through an official TypeScript client, and fails if anything is amiss.
//   node agent.cjs 1|2 URL
//   node agent.cjs 1|2 COMMAND...
// Version 1 of the client speaks the revisions up to 2025-11-25, and version 2 is held to 2026-07-28.
const assert = require("node:assert/strict");

const [version, target, ...args] = process.argv.slice(2);
const modern = version === "2";
const sdk = modern
  ? { ...require("@modelcontextprotocol/client"), ...require("@modelcontextprotocol/client/stdio") }
  : {
      ...require("@modelcontextprotocol/sdk/client/index.js"),
      ...require("@modelcontextprotocol/sdk/client/stdio.js"),
      ...require("@modelcontextprotocol/sdk/client/streamableHttp.js"),
    };

const client = new sdk.Client(
  { name: "agent", version: "1" },
  modern ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {},
);

function transport() {
  const headers = { Authorization: `Bearer ${process.env.LINDEN_TOKEN}` };
  return target.startsWith("http:")
    ? new sdk.StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } })
    : new sdk.StdioClientTransport({ command: target, args, env: process.env });
}

function send(name, parameters, options) {
  const call = { name, arguments: parameters };
  return modern ? client.callTool(call, options) : client.callTool(call, undefined, options);
}

async function text(name, parameters) {
  const result = await send(name, parameters);
  assert.ok(!result.isError, result.content[0].text);
  return result.content[0].text;
}

const call = async (name, parameters) => JSON.parse(await text(name, parameters));

async function work() {
  const { tools } = await client.listTools();
  assert.ok(Buffer.byteLength(JSON.stringify(tools)) < 12000);
  assert.match(client.getInstructions(), /overview/);

  const { you, kinds } = await call("overview", {});
  assert.equal(you, "drafter");
  assert.deepEqual(kinds.map((kind) => kind.kind), ["brief"]);

  const taken = await text("take", { match: { kind: "brief" } });
  assert.match(taken, /1970670598291982290/);
  const { receipt } = JSON.parse(taken).claims[0];
  const forged = await send("done", { receipt, put: [{ tags: { kind: "verified" } }] });
  assert.equal(forged.isError, true);
  await call("done", { receipt, put: '[{"tags": {"kind": "draft"}, "data": 1970670598291982290}]' });

  // The tuple becomes ready while the cancelled take would still be waiting.
  const match = { kind: "late" };
  await assert.rejects(send("take", { match, wait: "50s" }, { timeout: 300 }));
  await call("put", { tuples: [{ tags: match, delay: "200ms" }] });
  const { claims } = await call("take", { match, wait: "20s" });
  assert.equal(claims[0].tuple.attempt, 1);
  await call("done", { receipt: claims[0].receipt });
}

client
  .connect(transport())
  .then(work)
  .finally(() => client.close());
