import { ok } from "node:assert/strict";
import { until } from "../../tests/support/until.ts";
import { MemoryTrim } from "./memory_trim.ts";

Deno.test(
  "memory that was freed under a live block goes back to the system",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const library = Deno.dlopen("libc.so.6", {
      malloc: { parameters: ["usize"], result: "pointer" },
      memset: { parameters: ["pointer", "i32", "usize"], result: "pointer" },
      free: { parameters: ["pointer"], result: "void" },
    });
    const { malloc, memset, free } = library.symbols;
    const megabytes = () => Deno.memoryUsage().rss / 1e6;
    const blocks = Array.from({ length: 4000 }, () => memset(malloc(32_000n), 1, 32_000n));
    const [kept, full] = [blocks.filter((_, at) => at % 100 === 99), megabytes()];
    for (const block of blocks.filter((block) => !kept.includes(block))) free(block);
    ok(megabytes() > full - 30);

    using trim = new MemoryTrim(0);
    trim.soon();
    await until("most of the 128 MB is back", () => megabytes() < full - 100);
    for (const block of kept) free(block);
    library.close();
  },
);
