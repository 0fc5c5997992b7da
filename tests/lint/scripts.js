// An ESLint rule: scripts use only the globals, members and events that the oldest browsers have.
// It knows no types, so a member is judged by its name. Call one as `a.b?.()` if it may be missing.
import { check, data, lacking } from "./support.js";

const { api } = data;
const { Iterator, ...builtins } = data.javascript.builtins;
const INSTANCES = { document: api.Document, navigator: api.Navigator, window: api.Window };
const MAKE_ITERATORS = ["entries", "keys", "matchAll", "values"];
/** A phone has no wheel, and never asks before it leaves a page. */
const DESKTOP_EVENTS = ["wheel", "beforeunload"];
const USUAL = /^(Blob|Document|Node|Range|Request|Response|Selection|URL.*)$|(Element|Event)$/;

/** Every object that a script can come by, and those among them that it is likely to have in hand. */
const interfaces = Object.entries(api).filter(([, feature]) => !lacking(feature).length);
const objects = [...Object.values(builtins), ...interfaces.map(([, feature]) => feature)];
const usualObjects = [
  ...Object.values(builtins).filter((feature) => !lacking(feature).length),
  ...interfaces.filter(([name]) => USUAL.test(name)).map(([, feature]) => feature),
];

function members(name) {
  const isUsual = usualObjects.some((object) => object[name]);
  return isUsual ? objects.map((object) => object[name]) : [];
}

function makesIterator({ callee }) {
  return MAKE_ITERATORS.includes(callee?.property?.name) && callee.object.name !== "Object";
}

export default {
  meta: { type: "problem" },
  create(context) {
    const variableOf = (node) => {
      for (let scope = context.sourceCode.getScope(node); scope; scope = scope.upper) {
        if (scope.set.has(node.name)) return scope.set.get(node.name);
      }
    };
    const isGlobal = (node) => node.type === "Identifier" && !variableOf(node)?.defs.length;

    function featuresOf({ object, property: { name }, parent }) {
      if (isGlobal(object)) {
        const own = [
          builtins[object.name]?.[name],
          api[object.name]?.[`${name}_static`],
          INSTANCES[object.name]?.[name],
        ];
        if (own.some(Boolean)) return own;
      }
      if (makesIterator(variableOf(object)?.defs[0]?.node.init ?? object)) return [Iterator[name]];
      // The API's own fields are single words or snake_case, and no concern of the browser's.
      const isTheBrowsers = parent.callee?.object === object || /[A-Z]|^popover$/.test(name);
      return isTheBrowsers ? members(name) : [];
    }

    return {
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        const references = [...scope.through, ...scope.variables.flatMap((x) => x.references)];
        for (const { identifier } of references) {
          const { name } = identifier;
          const feature = data.javascript.builtins[name] ?? api[name] ?? api.Window[name];
          check(context, identifier, name, [feature]);
        }
      },
      "MemberExpression[computed=false][property.type=Identifier]"(node) {
        if (!node.parent.optional) check(context, node, node.property.name, featuresOf(node));
      },
      "CallExpression[arguments.0.type=Literal]"({ callee, arguments: [type] }) {
        if ((callee.property ?? callee).name !== "addEventListener") return;
        if (DESKTOP_EVENTS.includes(type.value)) return;
        check(context, type, `The event ${type.value}`, members(`${type.value}_event`));
      },
    };
  },
};
