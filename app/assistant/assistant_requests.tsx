import type { JSX } from "@solidjs/web";
import { Show, useContext } from "solid-js";
import { AppContext } from "../state/app.ts";
import { deferred } from "../state/deferred.tsx";
import { createFollowed } from "../state/followed.ts";

const ApprovalDialog = deferred(async () => (await import("./approval_dialog.tsx")).ApprovalDialog);

/** Puts the oldest waiting request before the person, wherever they are in the app. Each gets a dialog of its own. */
export function AssistantRequests(): JSX.Element {
  const { call, link } = useContext(AppContext);
  const waiting = createFollowed(
    link,
    () => null,
    () => call("assistant.requests", {}),
    (requests, event) => event.type === "requests" ? event.requests : requests,
  );
  return (
    <Show when={link.address() && waiting.value()?.[0]?.id} keyed>
      {(id) => (
        <Show when={waiting.value()?.find((request) => request.id === id)}>
          {(request) => <ApprovalDialog request={request()} behind={(waiting.value()?.length ?? 1) - 1} />}
        </Show>
      )}
    </Show>
  );
}
