import { deepEqual } from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import type { App } from "../support/app.ts";
import { openPage } from "../support/browser.ts";
import { until } from "../support/until.ts";

/** Someone at the page, who finds things by their roles and names. The test fails if the page meets an error. */
export class Person {
  private constructor(readonly page: Page) {}

  static async at(app: App, options?: Parameters<typeof openPage>[1]): Promise<Person> {
    const person = new Person(await openPage(app, options));
    const errors: string[] = [];
    person.page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    person.page.on("console", (line) => /Content Security Policy/.test(line.text()) && errors.push(line.text()));
    app.resources.defer(() => deepEqual(errors, []));
    await person.composer.waitFor();
    return person;
  }

  get composer(): Locator {
    return this.page.getByRole("textbox", { name: "Message" });
  }

  get posts(): Locator {
    return this.page.getByRole("log", { name: "Posts" }).getByRole("article");
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog").last();
  }

  get topics(): Locator {
    return this.page.getByRole("list", { name: "Topics" }).getByRole("listitem");
  }

  get title(): Locator {
    return this.page.getByRole("heading", { level: 1 });
  }

  get statusLine(): Locator {
    return this.page.getByRole("contentinfo");
  }

  post(text: string): Locator {
    return this.posts.filter({ hasText: text });
  }

  row(name: string): Locator {
    return this.page.getByRole("complementary").getByRole("listitem", { name, exact: true });
  }

  terminal(name: string): Locator {
    return this.page.getByRole("group", { name: `Terminal of ${name}` }).locator(".xterm-rows");
  }

  /** A field of the topmost dialog. */
  field(label: string): Locator {
    return this.dialog.getByLabel(label, { exact: true });
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  press(name: string, within?: Locator): Promise<void> {
    return this.button(name, within).click();
  }

  async say(text: string): Promise<void> {
    await this.composer.fill(text);
    await this.composer.press("Enter");
  }

  /** Leaves a topic that has posts for an empty one. */
  async newTopic(): Promise<void> {
    await this.posts.first().waitFor();
    await this.press("New topic");
    await this.page.getByRole("heading", { name: "A fresh topic" }).waitFor();
  }

  /** Waits until all of the post is within the log's frame. */
  async inView(text: string): Promise<void> {
    await until(`"${text}" is in view`, async () => {
      const [post, frame] = await Promise.all([this.post(text), this.page.locator(".log-frame")].map(boxOf));
      return post.y >= frame.y && post.y + post.height <= frame.y + frame.height + 1;
    });
  }

  async openTerminal(name: string): Promise<void> {
    await this.row(name).getByRole("button").first().click();
    await this.page.locator(".xterm.focus").waitFor();
  }

  /** Presses the button that submits the topmost dialog, and waits for that dialog to close. */
  async confirm(name = "OK"): Promise<void> {
    const open = await this.page.getByRole("dialog").count();
    await this.press(name, this.dialog);
    await counts(this.page.getByRole("dialog"), open - 1);
  }

  /** Confirms an IME conversion in `field`, first as Chromium does and then as WebKit does. */
  async confirmConversion(field: Locator): Promise<void> {
    await field.focus();
    const keys = await this.page.context().newCDPSession(this.page);
    const enter = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 };
    await keys.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
    await keys.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...enter });
    await keys.send("Input.insertText", { text: "日本" });
    await keys.send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...enter });
  }
}

/** Waits until the element's text holds or matches `expected`. */
export async function shows(element: Locator, expected: string | RegExp): Promise<void> {
  await until(`the page shows ${expected}`, async () => {
    const text = (await element.innerText({ timeout: 5000 })).replace(/\s+/g, " ");
    if (typeof expected === "string" ? text.includes(expected) : expected.test(text)) return true;
    throw new Error(text);
  });
}

export async function counts(elements: Locator, expected: number): Promise<void> {
  await until(`there are ${expected} of ${elements}`, async () => await elements.count() === expected);
}

export async function holds(field: Locator, expected: string): Promise<void> {
  await until(`${field} holds "${expected}"`, async () => await field.inputValue() === expected);
}

/** Where an element is. It is asked again if the element is being drawn anew just then. */
export function boxOf(element: Locator) {
  return until(`${element} has a place`, () => element.boundingBox());
}
