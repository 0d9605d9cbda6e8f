import { equal, match, ok, throws } from "node:assert/strict";
import * as fc from "fast-check";
import { Failure } from "../../core/protocol/failure.ts";
import { loopbackUrl } from "./probe.ts";

Deno.test("an address is read as people type it, and only this computer's is taken", () => {
  const read = {
    "5173": "http://localhost:5173/",
    ":3000/a?b": "http://localhost:3000/a?b",
    "LOCALHOST:8000": "http://localhost:8000/",
    "http://0.0.0.0:8000": "http://127.0.0.1:8000/",
    "https://[::1]:8443": "https://localhost:8443/",
  };
  for (const [typed, url] of Object.entries(read)) equal(loopbackUrl(typed, []).href, url);
  for (
    const typed of ["", "a.invalid", "localhost.a.invalid", "localhost@a.invalid", "file://localhost/a", "javascript:1"]
  ) {
    throws(() => loopbackUrl(typed, []), /not on this computer/, typed);
  }
});

Deno.test("whatever is typed gives an address on this computer that is not the app's, or a clear refusal", async () => {
  const pieces = ["http://", "localhost", "127.0.0.1", "[::1]", "a.invalid", "80", "900", ..."@:/\\.#? "];
  let taken = 0;
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 }), (typed) => {
      let url;
      try {
        url = loopbackUrl(typed, [900]);
      } catch (error) {
        return ok(error instanceof Failure);
      }
      taken++;
      match(url.origin, /^http:\/\/(localhost|127\.0\.0\.1)(:(?!900$)\d+)?$/);
    }),
    { seed: 6, numRuns: 2000 },
  );
  ok(taken > 100);
});
