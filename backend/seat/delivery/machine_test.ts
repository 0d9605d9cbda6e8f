import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { TurnEnd } from "../../room/participant.ts";
import { Screen } from "../../terminal/screen.ts";
import { Adapter, type AdapterFile } from "../adapters/adapter.ts";
import { claude } from "../adapters/claude.ts";
import { codex } from "../adapters/codex.ts";
import { gemini } from "../adapters/gemini.ts";
import { generic } from "../adapters/generic.ts";
import { attachDelivery } from "./attach.ts";

const TEXT = '[pullcept] {"message_id":"m1"}\nship it';
const PASTE = `\x1b[200~${TEXT} \x1b[201~`;
const ECHO = `${TEXT.replace("\n", "\r\n")} `;
const state = (name: string) => `\x1b]7501;state=${name}\x1b\\`;
const RULE = "─".repeat(20);

/** A full screen that ends in an input box, with the cursor after `input`. */
const boxed = (input: string, { above = "", hint = "", below = "" } = {}) =>
  `\x1b[2J\x1b[H${above}\r\n${RULE}\r\n${input}\x1b7${hint}\r\n${RULE}\r\n${below}\x1b8`;

/** A machine on a real screen, with a clock that the test moves. */
function rig(file: AdapterFile, firstOutput: string) {
  let now = 0;
  const timers = new Set<{ at: number; run(): void }>();
  const written: string[] = [];
  const outcomes: string[] = [];
  const ends: TurnEnd[] = [];
  const terminal = {
    screen: new Screen({ cols: 80, rows: 24, scrollback: 0, answer() {} }),
    lineMode: false,
    write: (data: string | Uint8Array) =>
      written.push(typeof data === "string" ? data : new TextDecoder().decode(data)) > 0,
    onKeys(_: Uint8Array) {},
  };
  const machine = attachDelivery(terminal, Adapter.parse(file), {
    clock: {
      now: () => now,
      after(milliseconds, run) {
        const timer = { at: now + milliseconds, run };
        timers.add(timer);
        return () => timers.delete(timer);
      },
    },
    changed() {},
    turnBegan() {},
    turnEnded: (end) => ends.push(end),
  });
  const draw = (output: string) => {
    terminal.screen.write(new TextEncoder().encode(output));
    terminal.screen.announce();
  };
  const wait = (milliseconds: number) => {
    const until = now + milliseconds;
    for (let next; (next = [...timers].find(({ at }) => at <= until)); next.run()) {
      timers.delete(next);
      now = next.at;
    }
    now = until;
  };
  draw(`\x1b[?2004h${firstOutput}`);
  machine.setListening(true);
  wait(1000);
  return {
    machine,
    screen: terminal.screen,
    written,
    outcomes,
    ends,
    timers,
    draw,
    wait,
    hold: () => machine.status.hold,
    press: (keys: string) => terminal.onKeys(new TextEncoder().encode(keys)),
    deliver: (forced = false, text = TEXT) =>
      machine.deliver({
        text,
        id: "m1",
        forced,
        report: (outcome) => outcomes.push("reason" in outcome ? `failed ${outcome.reason}` : outcome.kind),
      }),
  };
}

const signalling = () => rig(generic, `${state("idle")}> `);
const mute = () => rig(generic, "> ");
const idleClaude = () => rig(claude, state("idle") + boxed("❯ "));

Deno.test("with a program that reports its state, a hand-off waits only for the echo to drain", () => {
  const seat = signalling();
  seat.deliver();
  assert.deepEqual(seat.written, [PASTE]);
  seat.draw(ECHO);
  seat.wait(1);
  assert.deepEqual(seat.written, [PASTE, "\r"]);
  seat.draw(`\r\n${state("working")}`);
  assert.deepEqual([seat.outcomes, seat.hold()], [["confirmed"], "turn"]);
  seat.draw(`${state("done")}> `);
  assert.deepEqual([seat.ends, seat.hold()], [[{ certain: true }], null]);
  seat.wait(60_000);
  assert.equal(seat.timers.size, 0, "an idle seat keeps no timer");
});

Deno.test("the gate is checked again when the parcel comes, and only on a current screen", () => {
  const seat = signalling();
  seat.screen.setBehind(true);
  seat.deliver();
  seat.draw("\r\nOverwrite? [y/N] ");
  seat.screen.setBehind(false);
  assert.deepEqual([seat.written, seat.outcomes, seat.machine.status.state], [[], ["held"], "needs-you"]);
});

Deno.test("questions and menus of any program are dialogs, and stop being so once answered", () => {
  for (
    const question of [
      "Proceed? (y/n) ",
      "Run it? [Y/n]",
      "Continue (yes/no)? ",
      "Add file? (Y)es/(N)o [Yes]: ",
      "Password: ",
      "Press Enter to update\r\n",
      "Update available\r\n❯ 1. Update now\r\n  2. Skip\r\n",
    ]
  ) {
    const seat = mute();
    seat.draw(`\r\n${question}`);
    assert.equal(seat.hold(), "dialog", question);
    seat.press("n");
    seat.draw("n\r\n> ");
    seat.wait(1000);
    assert.equal(seat.hold(), null, question);
  }
});

Deno.test("a prompt that echoes the paste is not answered with Enter", () => {
  const seat = signalling();
  seat.deliver();
  seat.draw(`\r\nDelete all? (y/n) ${ECHO}`);
  seat.wait(60_000);
  assert.deepEqual([seat.written, seat.hold()], [[PASTE], "dialog"]);
});

Deno.test("a prompt that follows the echo in a later piece of output gets no Enter", () => {
  const seat = signalling();
  seat.deliver();
  seat.draw(ECHO);
  seat.draw("\r\n");
  seat.wait(100);
  seat.draw("Proceed? (y/n) ");
  seat.wait(60_000);
  assert.deepEqual(seat.written, [PASTE]);
});

Deno.test("a post that itself ends like a question is sent", () => {
  const seat = signalling();
  seat.deliver(false, "[pullcept] {}\nshall we? (y/n)");
  seat.draw("[pullcept] {}\r\nshall we? (y/n) ");
  seat.wait(1);
  assert.equal(seat.written.at(-1), "\r");
});

Deno.test("a paste that a dialog swallowed fails, and is not typed again", () => {
  const seat = signalling();
  seat.deliver();
  seat.draw("\r\nDelete all? (y/n) ");
  seat.wait(60_000);
  seat.press("n");
  seat.draw("n\r\n> ");
  seat.wait(5000);
  assert.deepEqual([seat.written, seat.outcomes, seat.hold()], [[PASTE, "n"], ["failed dialog"], null]);
});

Deno.test("keys pressed between the paste and its Enter follow the Enter", () => {
  const seat = signalling();
  seat.deliver();
  seat.press("a");
  seat.press("b");
  seat.draw(ECHO);
  seat.wait(1);
  assert.deepEqual(seat.written, [PASTE, "\r", "a", "b"]);
});

Deno.test("a program that does not echo gets no Enter, until the person presses it", () => {
  const seat = mute();
  seat.deliver();
  seat.wait(60_000);
  assert.deepEqual([seat.written, seat.outcomes, seat.hold()], [[PASTE], ["unconfirmed"], "draft"]);
  seat.press("\r");
  seat.draw("\r\nthinking");
  assert.deepEqual(seat.outcomes, ["unconfirmed", "confirmed"]);
});

Deno.test("a program with no signals gets one Enter, and its turn ends slowly before a post, quickly after", () => {
  for (const [posts, settles] of [[false, 5000], [true, 400]] as const) {
    const seat = mute();
    seat.deliver();
    seat.draw(ECHO);
    seat.wait(150);
    assert.deepEqual(seat.written, [PASTE]);
    seat.wait(50);
    seat.draw("\r\n");
    if (posts) seat.machine.heard("post");
    seat.wait(settles - 1);
    assert.deepEqual([seat.outcomes, seat.ends], [["confirmed"], []]);
    seat.wait(1);
    assert.deepEqual([seat.written, seat.ends], [[PASTE, "\r"], [{ certain: false }]]);
  }
});

/** A program with no signals, after a turn in which it posted at once and its prompt came back. */
function provenQuick() {
  const seat = mute();
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(200);
  seat.draw("\r\n");
  seat.machine.heard("post");
  seat.draw("> ");
  seat.wait(2);
  assert.deepEqual([seat.ends.length, seat.hold()], [1, null]);
  seat.written.length = 0;
  return seat;
}

Deno.test("a program that shows its turns at once gets Enter as soon as the paste shows", () => {
  const seat = provenQuick();
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(1);
  assert.deepEqual(seat.written, [PASTE, "\r"]);
  seat.draw("\r\nthinking");
  seat.wait(3000);
  assert.deepEqual([seat.written.length, seat.outcomes, seat.hold()], [2, ["confirmed", "confirmed"], "turn"]);
});

Deno.test("an early Enter that brings no sign is sent once more, and none goes early again", () => {
  const seat = provenQuick();
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(1);
  seat.draw("\r\n");
  seat.wait(600);
  seat.draw("\r\n");
  seat.machine.heard("post");
  seat.draw("> ");
  seat.wait(2);
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(1);
  assert.deepEqual(seat.written, [PASTE, "\r", "\r", PASTE]);
});

Deno.test("a prompt that comes back before any post ends the turn after a short wait", () => {
  const seat = provenQuick();
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(1);
  for (const output of ["\r\n", "> "]) seat.draw(output);
  seat.wait(399);
  assert.equal(seat.hold(), "turn");
  seat.wait(1);
  assert.equal(seat.hold(), null);
});

Deno.test("a prompt that stays while the program works says nothing of the turn's end", () => {
  const seat = mute();
  seat.deliver();
  seat.draw(ECHO);
  seat.wait(200);
  seat.draw("\r\nworking\r\n> ");
  seat.machine.heard("post");
  seat.wait(399);
  assert.equal(seat.hold(), "turn");
});

Deno.test("a draft that is erased in a way the keys do not tell is gone once the screen shows that", () => {
  const seat = mute();
  seat.press("do not");
  seat.draw("do not");
  seat.press("\x01\x0b");
  seat.wait(5000);
  assert.equal(seat.hold(), "draft");
  seat.draw("\r> \x1b[K");
  seat.wait(1000);
  assert.equal(seat.hold(), null);
});

Deno.test("a program that has just connected its server is given time to draw its prompt", () => {
  const seat = mute();
  seat.machine.setListening(false);
  seat.machine.setListening(true);
  assert.notEqual(seat.hold(), null);
  seat.wait(300);
  assert.equal(seat.hold(), null);
});

Deno.test("a line recalled from the history is a draft", () => {
  const seat = mute();
  seat.press("\x1b[A");
  seat.draw("rm -rf build");
  seat.wait(5000);
  assert.equal(seat.hold(), "draft");
});

Deno.test("after Ctrl+Z nothing is typed into the shell, even once a command has been run in it", () => {
  const seat = signalling();
  seat.press("\x1a");
  seat.draw("\r\n[1]+ Stopped\r\n$ ");
  seat.press("ls\r");
  seat.draw("ls\r\n$ ");
  seat.wait(60_000);
  assert.equal(seat.hold(), "not-listening");
  seat.press("fg\r");
  seat.draw("fg\r\n> ");
  seat.wait(1000);
  assert.equal(seat.hold(), null);
});

Deno.test("words in the conversation do not pass for a dialog, a turn or a draft", () => {
  const seat = idleClaude();
  const above = "❯ 1. Yes\r\nDo you want to proceed? esc to cancel, esc to interrupt, usage limit";
  seat.draw(boxed("❯ ", { above, hint: "\x1b[7mr\x1b[27;2mun the tests\x1b[0m" }));
  assert.equal(seat.hold(), null);
});

Deno.test("a draft holds wherever the cursor is in it", () => {
  for (const hint of ["\x1b[7mx\x1b[0m", "do not", "\r\n  second line"]) {
    const seat = idleClaude();
    seat.draw(boxed("❯ ", { hint }));
    assert.equal(seat.hold(), "draft", hint);
  }
});

Deno.test("a screen that is not recognised holds, and asks for the person once it is still", () => {
  const seat = idleClaude();
  seat.draw("\x1b[2J\x1b[HPick a theme");
  assert.deepEqual(seat.machine.status, { hold: "unrecognised", state: "idle" });
  seat.wait(2000);
  assert.deepEqual(seat.machine.status, { hold: "unrecognised", state: "needs-you" });
});

Deno.test("the late end of one turn does not end the next", () => {
  const seat = idleClaude();
  seat.draw(state("working") + state("error"));
  seat.deliver();
  seat.draw(state("working"));
  seat.machine.hooked({ event: "failed", answer: "late" });
  seat.wait(2000);
  assert.deepEqual([seat.ends.length, seat.hold()], [1, "turn"]);
});

Deno.test("a turn that the user's own hook keeps going is not over", () => {
  const seat = idleClaude();
  seat.deliver();
  seat.machine.hooked({ event: "started", prompt: TEXT });
  seat.draw(state("working") + boxed("❯ ", { below: "esc to interrupt" }));
  seat.machine.hooked({ event: "ended", answer: "first" });
  seat.wait(60_000);
  assert.equal(seat.ends.length, 0);
  seat.machine.hooked({ event: "ended", answer: "second" });
  seat.draw(state("done") + boxed("❯ "));
  assert.deepEqual(seat.ends, [{ certain: true, answer: "second" }]);
});

Deno.test("a prompt that comes back into the box after our interruption is followed on a new line", () => {
  const seat = idleClaude();
  seat.deliver();
  seat.draw(state("working"));
  seat.machine.interrupt();
  seat.draw(state("idle"));
  assert.equal(seat.hold(), "turn");
  seat.draw(boxed(`❯ ${ECHO}`));
  seat.wait(400);
  seat.deliver(false, "next");
  assert.deepEqual(seat.written.slice(1), ["\x1b", "\x1b[200~\nnext \x1b[201~\r"]);
});

Deno.test("a prompt of ours that the person cancelled is erased for the next post, unless they have touched it", () => {
  for (const touched of [false, true]) {
    const seat = idleClaude();
    seat.deliver();
    seat.draw(state("working"));
    seat.press("\x1b");
    seat.draw(state("idle") + boxed("❯ [Pasted text #1]"));
    if (touched) seat.press("\x1b[D");
    seat.wait(5000);
    seat.deliver(false, "next");
    assert.deepEqual([seat.written.at(-1), seat.outcomes.at(-1)], [touched ? "\x1b[D" : "\x03", "held"]);
    assert.equal(seat.hold(), "draft");
  }
});

Deno.test("the person's own prompt, put back after Esc, is their draft", () => {
  const seat = idleClaude();
  seat.deliver();
  seat.draw(state("working") + state("done"));
  seat.draw(state("working"));
  seat.press("\x1b");
  seat.draw(state("idle") + boxed("❯ [Pasted text #2]"));
  seat.wait(5000);
  assert.equal(seat.hold(), "draft");
});

Deno.test("a half-drawn frame does not ask for the person", () => {
  const seat = idleClaude();
  seat.draw("\x1b[2J\x1b[H● Do you want to hear about my usage limit?\r\n");
  assert.deepEqual(seat.machine.status, { hold: "unrecognised", state: "idle" });
});

Deno.test("a version of a known CLI that reports no state is ready once its empty box has long been still", () => {
  const seat = rig(claude, boxed("❯ "));
  assert.equal(seat.hold(), "starting");
  seat.wait(4000);
  assert.equal(seat.hold(), null);
});

Deno.test("a post sent now is not entered into shell mode or a dialog", () => {
  for (const screen of [boxed("! "), `${state("blocked")}\x1b[2JDo you want to proceed? `]) {
    const seat = idleClaude();
    seat.draw(screen);
    seat.deliver(true);
    seat.draw("[Pasted text #1]");
    seat.wait(60_000);
    assert.deepEqual(seat.written, [PASTE]);
  }
});

Deno.test("Codex's answer, which comes after the end of its turn, is waited for only if it did not post", () => {
  for (const posts of [true, false]) {
    const seat = rig({ ...codex, typing: { enter: "with-paste" } }, state("idle") + boxed("› "));
    seat.deliver();
    seat.draw(state("working"));
    if (posts) seat.machine.heard("post");
    seat.draw(state("done"));
    assert.equal(seat.ends.length, posts ? 1 : 0);
    seat.machine.hooked({ event: "answered", answer: "said here" });
    assert.deepEqual(seat.ends, [{ certain: true, ...(posts ? {} : { answer: "said here" }) }]);
  }
});

const title = (text: string) => `\x1b]0;${text}\x07`;

Deno.test("Gemini is not ready until its session has loaded or, with hooks off, its screen has long been still", () => {
  const seat = rig(gemini, title("◇ Ready") + boxed(" > "));
  seat.machine.hooked({ event: "loaded" });
  assert.equal(seat.hold(), "starting");
  seat.wait(1000);
  assert.equal(seat.hold(), null);

  const unhooked = rig(gemini, title("◇ Ready") + boxed(" > "));
  unhooked.wait(3000);
  assert.equal(unhooked.hold(), "starting");
  unhooked.wait(1000);
  assert.equal(unhooked.hold(), null);
});

Deno.test("a hint that is not dim is no draft, even where it wraps", () => {
  for (const hint of ["  Type your message or\r\n   @path/to/file", "  Press 'Esc' for NORMAL mode."]) {
    const seat = rig(gemini, title("◇ Ready") + boxed(" > ", { hint }));
    seat.wait(5000);
    assert.equal(seat.hold(), null, hint);
  }
});

Deno.test("an error from an earlier turn that is still on the screen is not this turn's", () => {
  const seat = rig(gemini, title("◇ Ready") + boxed(" > "));
  const failed = " > one\r\n\r\n✕ [API Error: mock\r\n  broke]\r\n";
  for (const above of [failed, `${failed}\r\n > two\r\n\r\n✦ fine\r\n`]) {
    seat.draw(title("✦ Working"));
    seat.draw(boxed(" > ", { above }) + title("◇ Ready"));
  }
  assert.deepEqual(seat.ends, [{ certain: true, error: "[API Error: mock broke]" }, { certain: true }]);
});

Deno.test("whatever happens in whatever order, a parcel is pasted once at most and no Enter meets a dialog", () => {
  const steps = ["deliver", "echo", "ask", "block", "prompt", "working", "done", "wait", "post", "drop"] as const;
  fc.assert(
    fc.property(fc.boolean(), fc.array(fc.constantFrom(...steps), { maxLength: 25 }), (signals, script) => {
      const seat = signals ? signalling() : mute();
      let [parcels, asking, blocked] = [0, false, false];
      for (const step of script) {
        const before = seat.written.length;
        if (step === "deliver") (parcels++, seat.deliver());
        if (step === "echo" && !asking) seat.draw(ECHO);
        if (step === "ask") (asking = true, seat.draw("\r\nSure? (y/n) "));
        if (step === "block") (blocked = true, seat.draw(state("blocked")));
        if (step === "prompt") (asking = false, seat.draw("\r\n> "));
        if (step === "working" || step === "done") (blocked = false, seat.draw(state(step)));
        if (step === "wait") seat.wait(4000);
        if (step === "post") seat.machine.heard("post");
        if (step === "drop") seat.machine.setListening(false);
        if (asking || blocked) assert.deepEqual(seat.written.slice(before), []);
      }
      seat.machine.exited();
      const held = seat.outcomes.filter((outcome) => outcome === "held").length;
      assert.equal(seat.written.filter((data) => data !== "\r").length, parcels - held);
      assert.ok(seat.outcomes.length >= parcels, "every parcel is accounted for");
    }),
    { seed: 7, numRuns: 400 },
  );
});

Deno.test("Send now on a paste that never showed presses Enter, and does not paste it again", () => {
  const seat = signalling();
  seat.deliver();
  seat.wait(3000);
  assert.deepEqual([seat.written, seat.outcomes], [[PASTE], ["unconfirmed"]]);
  seat.deliver();
  seat.deliver(true);
  seat.draw(state("working"));
  assert.deepEqual([seat.written, seat.outcomes], [[PASTE, "\r"], ["unconfirmed", "held", "confirmed"]]);
});
