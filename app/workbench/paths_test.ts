import { equal } from "node:assert/strict";
import { shortFolder } from "./paths.ts";

Deno.test("a folder is shown from the home folder, and a long one by its last names", () => {
  equal(shortFolder("/home/ada/web", "/home/ada"), "~/web");
  equal(shortFolder("/home/adam/web", "/home/ada"), "/home/adam/web");
  equal(shortFolder("D:\\a folder with a long name\\clients\\web", "C:\\Users\\ada"), "…\\clients\\web");
});
