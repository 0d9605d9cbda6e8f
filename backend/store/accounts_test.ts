import { deepEqual, equal, rejects } from "node:assert/strict";
import { join } from "node:path";
import { Accounts, newAccount } from "./accounts.ts";
import { testFolder } from "./test_folder.ts";

const open = (folder) => Accounts.open(folder.path, () => {});
const agent = (name) => newAccount({ name, kind: "ai", command: "claude" });

Deno.test("accounts that are saved at once are all kept, beside the person's own", async () => {
  using folder = testFolder();
  const accounts = await open(folder);
  await Promise.all(["a", "b", "c"].map((name) => accounts.save(agent(name))));
  deepEqual((await open(folder)).all.map(({ name }) => name), [accounts.you.name, "a", "b", "c"]);
  await rejects(accounts.remove(accounts.you.id), /your own account/);
});

Deno.test("a file that does not parse, or is newer, is named with its line and never overwritten", async () => {
  using folder = testFolder();
  const accounts = await open(folder);
  const file = join(folder.path, "accounts.json");
  const good = Deno.readTextFileSync(file);
  for (
    const [text, error] of [
      [good.replace('"you"', "you"), /accounts.json, line 3/],
      [good.replace('"user"', "7"), /accounts.json, line \d+: "accounts.0.kind" must be/],
      [good.replace('"v": 1', '"v": 2'), /newer Pullcept/],
    ]
  ) {
    Deno.writeTextFileSync(file, text);
    await rejects(open(folder), error);
    await rejects(accounts.save(agent("a")), error);
    equal(Deno.readTextFileSync(file), text);
  }
  Deno.writeTextFileSync(file, `\ufeff// mine\r\n${good.replaceAll("\n", "\r\n")}`);
  deepEqual((await open(folder)).all, accounts.all);
});

Deno.test("a file that was saved in another encoding is refused with its line, and keeps its bytes", async () => {
  using folder = testFolder();
  const accounts = await open(folder);
  await accounts.save(agent("Ren_"));
  const file = join(folder.path, "accounts.json");
  const bytes = Deno.readFileSync(file);
  bytes[bytes.lastIndexOf("_".charCodeAt(0))] = 0xe9;
  Deno.writeFileSync(file, bytes);
  await rejects(accounts.save(agent("a")), /accounts.json, line \d+: the text is not UTF-8/);
  deepEqual(Deno.readFileSync(file), bytes);
});
