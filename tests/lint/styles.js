// An ESLint rule: stylesheets use only what the oldest browsers have, except within `@supports`.
import { check, data } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const COLOURS = /^(rgba?|hsla?|hwb|(ok)?(lab|lch)|color)$/;
/** These only add polish, or are for a mouse, and a page is whole without them. */
const DISPENSABLE = /^(cursor|resize|scrollbar-\w+|text-wrap|-webkit-tap-highlight-color)$/;

/** The data files a function under its kind of value, at any depth. */
function typesNamed(name, group = types) {
  const parts = Object.entries(group).filter(([key]) => key !== "__compat");
  return parts.flatMap(([key, part]) => (key === name ? [part] : typesNamed(name, part)));
}

export default {
  meta: { type: "problem", languages: ["css/css"] },
  create(context) {
    const above = (node, type) =>
      context.sourceCode.getAncestors(node).filter((ancestor) => ancestor.type === type);
    const declared = (node) => node.property ?? above(node, "Declaration").at(-1)?.property;
    const propertyOf = (node) => properties[declared(node)];
    const need = (node, name, features, prefix) => {
      const isGuarded = above(node, "Atrule").some((rule) => rule.name === "supports");
      if (!isGuarded && !DISPENSABLE.test(declared(node))) check(context, node, name, features, prefix);
    };

    return {
      "Block > Declaration"(node) {
        const { property } = node;
        const { children } = context.sourceCode.getParent(node);
        const hasTwin = children.some((other) => other.property === `-webkit-${property}`);
        need(node, property, [properties[property]], hasTwin ? "-webkit-" : undefined);
      },
      "Declaration Identifier": (node) => need(node, node.name, [propertyOf(node)?.[node.name]]),
      "Declaration Function"(node) {
        const { name, children } = node;
        need(node, `${name}()`, [propertyOf(node)?.[name], ...typesNamed(name)]);
        if (COLOURS.test(name) && children[0]?.name === "from") {
          need(node, "A relative colour", [types.color.rgb.relative_syntax]);
        }
      },
      Dimension: (node) => need(node, `The unit ${node.unit}`, [types.length[node.unit]]),
      Atrule: (node) => need(node, `@${node.name}`, [atRules[node.name]]),
      Feature: (node) => need(node, node.name, [atRules.media[node.name]]),
      "PseudoClassSelector, PseudoElementSelector": (node) =>
        need(node, `:${node.name}`, [selectors[node.name]]),
      "Rule Rule > SelectorList > Selector"(node) {
        if (node.children[0].type !== "TypeSelector" || node.children[0].name === "*") return;
        const message = "Safari 16.5 drops a nested selector that begins with a name: put & first.";
        context.report({ node, message });
      },
    };
  },
};
