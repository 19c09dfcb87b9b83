/** @import { Entry, Verdict } from "../api/types.js" */
import { tag } from "../ui/controls.js";

/** @type {Record<Verdict, Parameters<typeof tag>>} */
const VERDICTS = {
  checking: ["Checking", "waiting"],
  accepted: ["Accepted", "good"],
  rejected: ["Rejected", "bad"],
  deleted: ["Deleted"],
};

/** @param {Verdict} verdict */
export const verdictTag = (verdict) => tag(...VERDICTS[verdict]);

/** Enough of a file's hash to tell one version from another. @param {{sha256: string}} version */
export const fingerprint = ({ sha256 }) => sha256.slice(0, 7);

/** @param {Entry | null | undefined} entry */
export const awaitsVerdict = (entry) => entry?.latest?.status === "checking";

/** What is wrong with the bot that a member entered last. @param {Entry} entry */
export function problemOf({ latest, submission }) {
  const stands = submission && latest?.status === "rejected" ? " An earlier version plays." : "";
  return latest?.problem ? latest.problem + stands : null;
}

/** @param {Entry} entry */
export function senderOf({ entrant, submission, latest, students }) {
  const sender = (submission ?? latest)?.handed_in_by;
  const student = students.find((each) => each.entrant === sender);
  const other = students.length ? "the staff or a former teammate" : "the staff";
  const who = student?.real_name ?? student?.label ?? (sender === entrant ? "the member" : other);
  return sender && `Handed in by ${who}.`;
}
