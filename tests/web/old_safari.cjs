// Check the page's scripts and styles against the oldest browser that it serves. `tasks.py page` runs it in web/.

const { readdirSync, readFileSync } = require("node:fs");
const { ESLint } = require("eslint");
const postcss = require("postcss");
const doiuse = require("doiuse");

const BROWSERS = ["safari 15.4", "ios_saf 15.4"];
const GUARDED = ["navigator.wakeLock"];
const HARMLESS = ["css-paged-media", "css-touch-action"]; // a printed card's margins; a Mac has no touch screen

async function inScripts() {
  const overrideConfig = {
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat: require("eslint-plugin-compat") },
    settings: { browsers: BROWSERS, lintAllEsApis: true, polyfills: GUARDED },
    rules: { "compat/compat": "error" },
  };
  const files = await new ESLint({ overrideConfigFile: true, overrideConfig }).lintFiles("static/**/*.js");
  return files.flatMap(({ filePath, messages }) => messages.map((one) => `${filePath}:${one.line}: ${one.message}`));
}

async function inStyles() {
  const faults = [];
  const onFeatureUsage = ({ featureData, message }) => featureData.missing && faults.push(message);
  const checker = postcss(doiuse({ browsers: BROWSERS, ignore: HARMLESS, onFeatureUsage }));
  for (const name of readdirSync("static").filter((one) => one.endsWith(".css"))) {
    await checker.process(readFileSync(`static/${name}`), { from: name });
  }
  return faults;
}

Promise.all([inScripts(), inStyles()]).then((found) => {
  console.log(found.flat().join("\n") || "Safari 15.4 has all that the page uses.");
  process.exitCode = found.flat().length > 0 ? 1 : 0;
});
