// The oldest browsers that the site serves, and what MDN's compatibility data says that they lack.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** `docs/playing.md` and `templates/games/board/old_browser.html` name these too. */
const OLDEST = { safari_ios: "16.5", safari: "16.5", chrome: "112", firefox: "121" };

const isReached = (version, since) =>
  /\d/.test(since) && version.localeCompare(since.replace("≤", ""), "en", { numeric: true }) >= 0;

/** The names of the browsers that lack a feature of the data. A `prefix` is one such as "-webkit-". */
export function lacking(feature, prefix) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = ([browser, version]) =>
    [support[browser]].flat().some((stage) => {
      const isPlain = !stage.flags && !stage.alternative_name;
      const isWritten = !stage.prefix || stage.prefix === prefix;
      const isThere = isReached(version, stage.version_added);
      return isPlain && isWritten && isThere && !isReached(version, stage.version_removed);
    });
  return Object.entries(OLDEST)
    .filter((browser) => !has(browser))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/** Reports a name if each of the features that it may stand for is lacking somewhere. */
export function check(context, node, name, features, prefix) {
  const lacks = features.filter((x) => x?.__compat).map((x) => lacking(x, prefix));
  if (!lacks.length || lacks.some((browsers) => !browsers.length)) return;
  context.report({ node, message: `${name} is missing from ${lacks[0].join(", ")}.` });
}
