import type { JSX } from "@solidjs/web";
import { ImageOff, Pencil } from "lucide";
import { createEffect, createMemo, createSignal, Show, useContext } from "solid-js";
import type { Invoke } from "../../../core/protocol/client.ts";
import { failure } from "../../../core/protocol/failure.ts";
import { Button } from "../../controls/button.tsx";
import { Fault, Pending } from "../../controls/notice.tsx";
import { AppContext } from "../../state/app.ts";
import { createLive, touches } from "../../state/live.ts";
import { ProjectContext } from "../../state/project.ts";
import { t } from "../../strings/wording.ts";
import { Blank } from "../blank.tsx";
import { documentHtml, linkedPath, namesHeading } from "./document_html.ts";
import "./preview.css";

interface FileProps {
  root: string;
  path: string;
}

/** In an `img`, an SVG runs no script. Browsers tell the other formats by their bytes. */
async function imageUrl(call: Invoke, file: FileProps): Promise<string> {
  return `data:image/${/\.svg$/i.test(file.path) ? "svg+xml" : "png"};base64,${await call("file.base64", file)}`;
}

function Picture(props: { url: string; name: string }): JSX.Element {
  const [broken, setBroken] = createSignal<string>();
  return (
    <Show when={broken() !== props.url} fallback={<Blank icon={ImageOff} text={t("preview.broken")} />}>
      <div class="picture">
        <img src={props.url} alt={props.name} onError={() => setBroken(props.url)} />
      </div>
    </Show>
  );
}

function Document(props: FileProps & { text: string }): JSX.Element {
  const { bench, call, host } = useContext(AppContext);
  let article: HTMLElement | undefined;

  createEffect(createMemo(() => documentHtml(props.text)), (html) => {
    if (!article) return;
    article.innerHTML = html;
    for (const image of article.querySelectorAll("img")) {
      const path = linkedPath(image.dataset.source ?? "", props.path);
      // One that cannot be read shows its description.
      if (path) imageUrl(call, { root: props.root, path }).then((url) => (image.src = url), () => {});
    }
  });

  function follow(event: MouseEvent): void {
    const link = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    event.preventDefault();
    if (!link || event.button > 1) return;
    if (link.startsWith("#")) {
      const headings = [...article?.querySelectorAll("h1, h2, h3, h4, h5, h6") ?? []];
      return headings.find(({ textContent }) => namesHeading(link, textContent))?.scrollIntoView();
    }
    const path = linkedPath(link, props.path);
    if (path) bench.openFile(path);
    else if (/^(https?|mailto):/i.test(link)) host.openExternal(link);
  }

  return (
    <div class="document" tabindex="0">
      <article ref={(element) => (article = element)} class="prose" onClick={follow} onAuxClick={follow} />
    </div>
  );
}

/** An image, or a Markdown file with its unsaved text. */
export function PreviewPane({ root, path }: FileProps): JSX.Element {
  const { bench, call, link } = useContext(AppContext);
  const { unsaved } = useContext(ProjectContext);
  const isDocument = /\.(md|markdown)$/i.test(path);

  async function readText(edited: boolean): Promise<string> {
    const file = (edited && await call("unsaved.get", { root, path })) || await call("file.read", { root, path });
    if (!file) throw failure("path-missing", { path });
    return file.text;
  }

  const content = createLive(link, () => {
    const edited = isDocument && unsaved().has(path);
    return () => isDocument ? readText(edited) : imageUrl(call, { root, path });
  }, (changed) => touches(changed, path));

  return (
    <div class="pane">
      <div class="pane-bar">
        <bdi class="clip grow mono" title={path}>{path}</bdi>
        <Show when={isDocument || /\.svg$/i.test(path)}>
          <Button look="icon" icon={Pencil} label={t("preview.edit")} onClick={() => bench.openFile(path)} />
        </Show>
      </div>
      <Fault text={content.fault()} />
      <Show when={content.value() !== undefined} fallback={!content.fault() && <Pending />}>
        {isDocument
          ? <Document root={root} path={path} text={content.value() ?? ""} />
          : <Picture url={content.value() ?? ""} name={path} />}
      </Show>
    </div>
  );
}
