import { equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { App } from "../support/app.ts";
import { seeded } from "../support/random.ts";
import { ms, percentile, type Row, timeEach } from "./figures.ts";

const POSTS = 1_000_000;
const TOPICS = 1000;
const START = Date.UTC(2025, 0, 1);
const COMMON = "the to and of in is that for with test build error should this function return db C++".split(" ");
const JAPANESE = "今日 の は を 会議 件 です 確認 します テスト 設計 問題 修正 データ".split(" ");
const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
const minute = (count: number) => new Date(START + count * 60_000).toISOString();

/** Posts of about 100 characters from 20,000 words, a fifth in Japanese. Every topic spans both years: the hard case. */
function writeLogs(dataFolder: string): string[] {
  const random = seeded(8);
  const syllable = () => "bcdfghklmnprstvw"[random(16)] + "aeiou"[random(5)] + ["", "", "n", "r", "s", "t"][random(6)];
  const words = [
    ...COMMON,
    ...Array.from({ length: 20_000 }, () => Array.from({ length: 1 + random(3) }, syllable).join("")),
  ];
  const latin = () => words[Math.floor(words.length ** (random(1e6) / 1e6)) - 1];
  const japanese = () => random(4) ? JAPANESE[random(JAPANESE.length)] : String.fromCharCode(0x4e00 + random(1500));
  return Array.from({ length: TOPICS }, (_, topic) => {
    const lines = Array.from({ length: POSTS / TOPICS }, (_, index) => {
      const number = index * TOPICS + topic;
      const body = random(5)
        ? Array.from({ length: 18 }, latin).join(" ")
        : Array.from({ length: 25 }, japanese).join("");
      const text = number % 100_000 === 7 ? `${body} xylophone 麒麟 zq` : body;
      const post = {
        id: `p${number}`,
        seq: index + 1,
        at: minute(number),
        role: "cli",
        from: `bot${random(8)}`,
        to: [],
      };
      return `${JSON.stringify({ v: 1, type: "post", ...post, text, wakes: [] })}\n`;
    });
    const folder = join(dataFolder, "logs", `room-${topic % 20}`);
    Deno.mkdirSync(folder, { recursive: true });
    Deno.writeTextFileSync(join(folder, `t${topic}.jsonl`), lines.join(""));
    return join(folder, `t${topic}.jsonl`);
  });
}

/** The seconds that SQLite's own index for parts of words takes over the same logs. It finds nothing under three characters. */
function bareIndex(files: string[], path: string): string {
  const began = performance.now();
  using database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN;
    CREATE VIRTUAL TABLE posts USING fts5(text, content = '', detail = none, tokenize = trigram)`);
  const insert = database.prepare("INSERT INTO posts VALUES (?)");
  for (const file of files) {
    for (const line of Deno.readTextFileSync(file).trimEnd().split("\n")) insert.run(JSON.parse(line).text);
  }
  database.exec("COMMIT");
  return ((performance.now() - began) / 1000).toFixed(1);
}

const FILTERS = {
  "": {},
  "room and speaker": { room: "room-3", speaker: "bot2" },
  "an early month": { since: minute(40_000), until: minute(80_000) },
};

export async function* measure(): AsyncIterable<Row> {
  await using app = await App.create();
  const files = writeLogs(app.dataFolder);
  await app.serve();
  const find = (words: string, filter = {}) => app.call("search.find", { words, ...filter });
  const posting = async () => ms(percentile(await timeEach(200, () => app.post("meanwhile")), 0.5));

  const idle = await posting();
  let building = "";
  const [build] = await timeEach(1, async () => {
    await find("");
    building = await posting();
    while ((await find("")).building);
  });
  equal((await find("xylophone")).hits.length, POSTS / 100_000);
  await app.stop();
  const bare = bareIndex(files, join(app.root, "bare.db"));
  const logBytes = files.reduce((sum, file) => sum + Deno.statSync(file).size, 0);
  yield {
    work: `building the search index of ${POSTS.toLocaleString("en")} posts`,
    measured: `${(build / 1000).toFixed(1)} s, ${
      megabytes(Deno.statSync(join(app.dataFolder, "index", "search.db")).size)
    }; a post takes ${building} meanwhile`,
    baseline: `a bare FTS5 trigram index: ${bare} s; the logs hold ${
      megabytes(logBytes)
    }; a post takes ${idle} otherwise`,
  };

  const [scan] = await timeEach(1, () => ok(files.filter((file) => Deno.readTextFileSync(file).includes("zq")).length));
  await app.serve();
  yield {
    work: "the first search, which starts the worker",
    measured: ms((await timeEach(1, () => find("build")))[0]),
  };
  for (
    const [target, all] of [
      ["50 ms", ["the", "function", "test error build", "xylophone", "the xylophone", "absentee", "C++", "今日の会議"]],
      ["300 ms", ["e", "db", "zq", "qz", "の", "会議", "麒麟", "鬱"]],
    ] as const
  ) {
    for (const [name, filter] of Object.entries(FILTERS)) {
      const times = [];
      for (const words of all) {
        times.push(`${words}: ${ms(percentile(await timeEach(7, () => find(words, filter)), 0.5))}`);
      }
      yield {
        work: `common, rare and absent words in ${POSTS.toLocaleString("en")} posts${name && `, by ${name}`}`,
        measured: times.join(", "),
        baseline: `reading the logs for one word: ${ms(scan)}`,
        target,
      };
    }
  }
}
