// Starts `tfmod lsp`. All that the extension offers comes from that server.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// Other extensions give these files several language names, so they are chosen by their endings.
const FILES = "**/*.{tf,tofu,tfvars,hcl,tf.json,tofu.json,tfvars.json}";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("tfmod.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("tfmod.path")) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

async function restart(): Promise<void> {
  await deactivate();
  const command = vscode.workspace.getConfiguration("tfmod").get<string>("path", "tfmod");
  const documentSelector = [{ scheme: "file", pattern: FILES }];
  client = new LanguageClient("tfmod", "tfmod", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`Cannot run \`${command} lsp\`. Install tfmod, or set \`tfmod.path\`.`);
  }
}
