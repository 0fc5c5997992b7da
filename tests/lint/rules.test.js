// The two rules find what came after the oldest browsers, and leave the rest alone.
import { describe, it } from "node:test";
import css from "@eslint/css";
import { RuleTester } from "eslint";
import globals from "globals";
import scripts from "./scripts.js";
import styles from "./styles.js";

Object.assign(RuleTester, { describe, it });
const refused = (...cases) => cases.map((code) => ({ code, errors: 1 }));

new RuleTester({ languageOptions: { globals: globals.browser } }).run("scripts", scripts, {
  valid: [
    "list.findLast(f); list.at(-1); list.toSorted(); structuredClone(a); AbortSignal.timeout(1)",
    "Object.values(a).map(f); [...a.values()].map(f); a.values().next()",
    "element.checkVisibility?.(); globalThis.requestIdleCallback?.(f)",
    "const Temporal = {}; Temporal.now; view.union; step.take(1)",
    "element.addEventListener('pointerdown', f)",
  ],
  invalid: refused(
    "Map.groupBy(a, f)",
    "Object.groupBy(a, f)",
    "Promise.withResolvers()",
    "AbortSignal.any([])",
    "URL.canParse(a)",
    "requestIdleCallback(f)",
    "window.requestIdleCallback(f)",
    "new Highlight()",
    "document.startViewTransition(f)",
    "navigator.vibrate(1)",
    "element.checkVisibility()",
    "element.showPopover()",
    "element.popover = 'auto'",
    "marked.union(other)",
    "stacks.values().map(f)",
    "const all = stacks.keys(); all.some(f)",
    "element.addEventListener('scrollend', f)",
  ),
});

new RuleTester({ plugins: { css }, language: "css/css" }).run("styles", styles, {
  valid: [
    "a { & b, > i, .c, :is(b), [d] { height: 1dvh; color: color-mix(in srgb, red, blue) } }",
    "a:has(b) { @media (width < 3rem) { inset: 0 } }",
    "a { -webkit-user-select: none; user-select: none }",
    "@supports (zoom: 2) { a { zoom: 2 } }",
  ],
  invalid: refused(
    "a { b { top: 0 } }",
    "a { .c, b { top: 0 } }",
    "a { @media (width < 3rem) { b { top: 0 } } }",
    "a { user-select: none }",
    "a { anchor-name: --b }",
    "a { text-transform: math-auto }",
    "a { color: light-dark(red, blue) }",
    "a { color: rgb(from red r g b) }",
    "a { width: 1cap }",
    "a:popover-open { top: 0 }",
    "@starting-style { a { top: 0 } }",
    "@media (scripting: none) { a { top: 0 } }",
  ),
});
