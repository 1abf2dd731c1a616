// Starts `overrule lsp` for rules files.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
  const command = workspace.getConfiguration("overrule").get("program", "overrule");
  client = new LanguageClient("overrule", "overrule", { command, args: ["lsp"] }, { documentSelector: [{ language: "overrule" }] });
  await client.start().catch(() => window.showErrorMessage(`“${command}” could not be started. Install overrule, or give its path in the setting overrule.program.`));
};

exports.deactivate = () => client?.stop();
