import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { shellName } from "../../backend/window/shell_binary.ts";
import project from "../../deno.json" with { type: "json" };
import shellConfig from "../../neutralino.config.json" with { type: "json" };
import { ROOT } from "../build.ts";
import { runTool } from "../run_tool.ts";

function plist(entries: Record<string, string | true>): string {
  const lines = Object.entries(entries)
    .map(([key, value]) => `<key>${key}</key>${value === true ? "<true/>" : `<string>${value}</string>`}`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0"><dict>\n${lines.join("\n")}\n</dict></plist>\n`;
}

/** Makes Pullcept.app in `work`, signs it as `MACOS_SIGN_IDENTITY` or else ad hoc, and puts it in a disk image. */
export async function makeDiskImage(executable: string, shell: string, work: string, image: string): Promise<void> {
  const app = join(work, "image/Pullcept.app");
  const shellInApp = join(app, "Contents/MacOS", shellName());
  cpSync(executable, join(app, "Contents/MacOS", basename(executable)));
  cpSync(shell, shellInApp);
  cpSync(join(ROOT, "resources/icons/icon.icns"), join(app, "Contents/Resources/icon.icns"));
  await Deno.writeTextFile(
    join(app, "Contents/Info.plist"),
    plist({
      CFBundleName: "Pullcept",
      CFBundleIdentifier: shellConfig.applicationId,
      CFBundleExecutable: basename(executable),
      CFBundleIconFile: "icon.icns",
      CFBundlePackageType: "APPL",
      CFBundleShortVersionString: project.version,
      CFBundleVersion: project.version,
      NSHighResolutionCapable: true,
      // The executable has no window, and would bounce in the Dock for ever. The shell takes a place there by itself.
      LSUIElement: true,
    }),
  );

  // V8 compiles at run time, FFI makes trampolines, and the keyring's library is unpacked when it is first needed.
  const entitlements = join(work, "entitlements.plist");
  await Deno.writeTextFile(
    entitlements,
    plist({
      "com.apple.security.cs.allow-jit": true,
      "com.apple.security.cs.allow-unsigned-executable-memory": true,
      "com.apple.security.cs.disable-library-validation": true,
    }),
  );
  const identity = Deno.env.get("MACOS_SIGN_IDENTITY");
  const signer = identity ? ["--sign", identity, "--timestamp", "--options", "runtime"] : ["--sign", "-"];
  for (const code of [shellInApp, app]) {
    await runTool("codesign", ["--force", ...signer, "--entitlements", entitlements, code]);
  }
  await Deno.symlink("/Applications", join(work, "image/Applications"));
  await runTool("hdiutil", ["create", "-ov", "-volname", "Pullcept", "-srcfolder", join(work, "image"), image]);
}
