import { deepEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { macListeners } from "./macos.ts";
import { windowsListeners } from "./windows.ts";

function programs(answer: (command: string, args: readonly string[]) => string[]) {
  return (command: string) =>
    Promise.resolve((args: readonly string[]) =>
      Promise.resolve({ code: 0, errors: "", output: answer(command, args).join(command === "lsof" ? "\n" : "\r\n") })
    );
}

Deno.test("on macOS, a listener belongs to the project that it works in", async () => {
  const program = programs((_, args) =>
    args.includes("cwd")
      ? ["p7", "fcwd", "n/srv/app/web", "p8", "fcwd", "n/srv/app-other"]
      : ["p7", "cnode", "f20", "n[::1]:5173", "f21", "n*:9229", "p8", "cruby", "f5", "n127.0.0.1:3000"]
  );
  deepEqual(await macListeners({ root: "/srv/app", terminals: [], program }), [
    { pid: 7, program: "node", port: 5173 },
    { pid: 7, program: "node", port: 9229 },
  ]);
});

Deno.test("on Windows, in any language, it belongs if a terminal started it or it names a project file", async () => {
  const asked: string[] = [];
  const program = programs((command) => {
    asked.push(command);
    return command === "netstat"
      ? [
        "  TCP    0.0.0.0:135       0.0.0.0:0        ABHÖREN       900",
        "  TCP    [::1]:5173        [::]:0           ABHÖREN       30",
        "  TCP    127.0.0.1:8000    0.0.0.0:0        ABHÖREN       40",
        "  TCP    127.0.0.1:50001   127.0.0.1:8000   HERGESTELLT   30",
        "  UDP    0.0.0.0:5353      *:*                            30",
      ]
      : [
        "900\t901\tsvchost.exe\t",
        "901\t900\tservices.exe\t",
        "20\t10\tcmd.exe\tcmd /c vite",
        "30\t20\tnode.exe\tnode vite.js",
        "40\t1\tpython.exe\tpython c:\\work\\App\\serve.py",
      ];
  });
  const find = windowsListeners();
  const search = { root: "C:\\work\\app", terminals: [10], program };
  deepEqual(await find(search), [{ port: 5173, pid: 30, program: "node" }, { port: 8000, pid: 40, program: "python" }]);
  await find(search);
  deepEqual(asked, ["netstat", "powershell", "netstat"]);
});

Deno.test("any list of listeners is read back from the tables of lsof and of netstat", async () => {
  const listener = fc.record({
    pid: fc.integer({ min: 2, max: 999_999 }),
    port: fc.integer({ min: 1, max: 65_535 }),
    program: fc.stringMatching(/^[pnc][\w :]{0,8}$/),
  });
  const host = fc.constantFrom("127.0.0.1", "0.0.0.0", "[::]", "[fe80::1%4]");
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(listener, { selector: ({ pid }) => pid }), host, async (all, host) => {
      const program = programs((command, args) =>
        all.flatMap(({ pid, port, program }) => {
          if (command === "netstat") return `  TCP    ${host}:${port}    ${host}:0    EN ESCUCHA    ${pid}`;
          if (command === "powershell") return `${pid}\t1\t${program}.exe\t`;
          return [`p${pid}`, `c${program}`, args.includes("cwd") ? "n/app" : `n${host}:${port}`];
        })
      );
      const expected = all.map((one) => ({ ...one }));
      deepEqual(await macListeners({ root: "/app", terminals: [], program }), expected);
      deepEqual(await windowsListeners()({ root: "C:\\app", terminals: [1], program }), expected);
    }),
    { seed: 6 },
  );
});
