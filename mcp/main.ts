import { addressOf, SEAT_VARIABLE } from "../core/protocol/address.ts";
import { connect } from "../core/protocol/client.ts";
import { bypassProxyForLoopback } from "./proxy.ts";

/** Serves the room's tools to the CLI that started this process. Outside a seat it offers none, and causes no error. */
export async function serveRoom(): Promise<void> {
  const address = addressOf(Deno.env.get(SEAT_VARIABLE));
  // The backend answers while the SDK loads.
  const connecting = address && connect(address).catch(() => undefined);
  const { serve } = await import("./server.ts");
  await serve(await connecting);
}

if (import.meta.main) {
  bypassProxyForLoopback();
  await serveRoom();
  Deno.exit();
}
