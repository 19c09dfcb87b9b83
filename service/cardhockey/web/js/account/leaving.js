/** Giving up a key: by signing out, by revoking a token, or for another account. Each asks first. */

/** @import { Me, Token } from "../api/types.js" */
/** @import { Contest } from "../contests/words.js" */
import { getAll } from "../api/http.js";
import { leaveAccount, readMe, resume, signIn, TOKENS } from "../api/session.js";
import { isOnAnyStaff, ownContests } from "../contests/own.js";
import { isOrganiser } from "../contests/words.js";
import { count } from "../game/words.js";
import { replaceWith } from "../router.js";
import { confirmed, decided } from "../ui/dialog.js";
import { KEPT_KEY } from "./lockout.js";
import { isUnlimited } from "./scopes.js";
import { ensureSecured, isSecured } from "./securing.js";

const CONTESTS_NAMED = 3;
const inWords = new Intl.ListFormat("en-GB");

/** @typedef {{me: Me, own: Token, spares: Token[]}} Keys `spares` are the other tokens that will always open the account. */

/** @returns {Promise<Keys | null>} */
async function readKeys() {
  const me = await readMe();
  if (!me) return null;
  const tokens = await getAll(TOKENS);
  const spares = tokens.filter((it) => !it.current && isUnlimited(it) && !it.expires_at);
  return { me, own: tokens.find(({ current }) => current), spares };
}

/** @param {Contest[]} contests */
function namesOf(contests) {
  const named = contests.slice(0, CONTESTS_NAMED).map(({ name }) => `“${name}”`);
  if (contests.length > named.length) named.push(`${contests.length - named.length} more`);
  return inWords.format(named);
}

/** What an account that is not secured stands to lose. @param {Keys} keys */
async function stakes({ me, spares }) {
  const contests = await ownContests();
  const places = contests.length ? `, and its place in ${namesOf(contests)}` : "";
  const loss = `the account for good, with its matches, bots and settings${places}.`;
  return [
    spares.length
      ? `“${me.name}” has no password. Unless you have it on another device, or have one of its tokens, you lose ${loss}`
      : `“${me.name}” has no password, and this browser holds its only key. Without that you lose ${loss}`,
    me.bot && "If the account came from a class list, the staff can send you a new link.",
  ];
}

/** @param {number} students @param {string} remedy */
const endsDerived = (students, remedy) =>
  students > 0 &&
  `This also ends the ${students === 1 ? "token" : "tokens"} of ${count(students, "student")}, from a class that an older release enrolled. ${remedy}`;

/** What else ends with a token. @param {Token} token */
const sideEffects = async ({ derived, scopes }) => [
  endsDerived(derived, "New links get them back in."),
  scopes.includes("organise") &&
    (await isOnAnyStaff()) &&
    "Any sign-in links that were made with it, and that students have not used yet, stop working.",
];

/**
 * Whether this browser may forget its key.
 * @param {string} verb
 * @param {(keys: Keys) => Promise<(string | false)[]>} [effects] What to say even if nothing is at stake.
 * @returns {Promise<boolean>}
 */
async function mayForgetKey(verb, effects = async () => []) {
  const lockout = await resume();
  if (lockout && lockout.why !== "revoked")
    return confirmed(`${verb}?`, KEPT_KEY[lockout.why].text, `${verb} anyway`);
  const keys = await readKeys();
  if (!keys) return true;
  const said = await effects(keys);
  if (isSecured(keys.me)) return !said.length || confirmed(`${verb}?`, said, verb);
  const answer = await decided(`${verb}?`, [...(await stakes(keys)), ...said], {
    secure: ["Secure it first", "primary"],
    forget: [`${verb} anyway`, "danger"],
  });
  if (answer !== "secure") return answer === "forget";
  const why = "Then you can sign in to this account again, on any device.";
  return (await ensureSecured(why)) && mayForgetKey(verb, effects);
}

export const maySwitch = () => mayForgetKey("Switch account");

/**
 * The old account's token is not revoked, or a teacher who tried one link would end all the others.
 * @param {() => string | Promise<string>} getToken Called only once the person agrees: a link works once.
 * @param {string} to The screen to go on to.
 * @param {() => boolean | Promise<boolean>} [agrees]
 */
export async function switchAccount(getToken, to, agrees = maySwitch) {
  if (!(await agrees())) return;
  await signIn(await getToken());
  replaceWith(`#/${to}`);
}

/** The server revokes no token that is the last way in. @param {Keys} keys */
const isRevocable = ({ me, spares }) => me.has_password || me.has_identity || spares.length > 0;

/** Says whether it did. */
export async function signOut() {
  /** @param {Keys} keys */
  const effects = async (keys) =>
    isRevocable(keys)
      ? [
          "This device’s token stops working, here and anywhere else that you have put it.",
          ...(await sideEffects(keys.own)),
        ]
      : [];
  if (!(await mayForgetKey("Sign out", effects))) return false;
  const keys = await readKeys();
  await leaveAccount(keys && isRevocable(keys) ? `${TOKENS}/${keys.own.id}` : null);
  return true;
}

/** What becomes of a contest when the viewer's account is deleted. @param {Contest} contest */
function fateOf(contest) {
  const { status, paused, starts_at, closes_at } = contest;
  const isOver = ["finished", "cancelled", "closed"].includes(status);
  if (!isOrganiser(contest)) return isOver ? null : "left";
  if (status === "open" && !closes_at) return "closed";
  return paused || (status === "registering" && !starts_at) ? "cancelled" : "orphaned";
}

/** Whether the account may be deleted. */
export async function mayErase() {
  const [contests, tokens] = await Promise.all([ownContests(), getAll(TOKENS)]);
  const students = Math.max(...tokens.map(({ derived }) => derived));
  /** @param {ReturnType<typeof fateOf>} fate @param {(names: string) => string} say */
  const about = (fate, say) => {
    const some = contests.filter((contest) => fateOf(contest) === fate);
    return some.length > 0 && say(namesOf(some));
  };
  const consequences = [
    "Your name, settings, statistics and bots go for good. Other players keep their replays.",
    about("closed", (it) => `This closes ${it} now, for everyone, and the final is played.`),
    about("cancelled", (it) => `This cancels ${it}, for everyone.`),
    about("orphaned", (it) => `You leave ${it} with no organiser. Download any results first.`),
    about("left", (it) => `You leave ${it}.`),
    endsDerived(students, "Have them sign in with new links first."),
    "A table that you have opened is cancelled, and a bot takes your seat at any other.",
  ];
  return confirmed("Delete your account?", consequences, "Delete");
}

/** Whether a token that another device or an app holds may go. @param {Token} token @param {string} verb */
export async function mayRevoke(token, verb) {
  const effects = await sideEffects(token);
  return !effects.some(Boolean) || confirmed(`${verb} ${token.name}?`, effects, verb);
}
