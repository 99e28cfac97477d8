import { Random } from "../../src/compute/random.js";
import { coined, coverage, FERRY, LABELS, onDay, TOLLS, votesFor } from "./newsroom.js";

const random = new Random(7);
const CUES: Record<string, string> = { joy: "wedding", sad: "funeral", angry: "fraud" };
const audienceAt = (row: number) => (row % 2 === 0 ? "Herald" : "Courier");

/** Ten stories a day for three weeks, a tenth of them angry. */
const routine = Array.from({ length: 210 }, (_, row) => {
  const top = row % 10 === 0 ? "angry" : LABELS[random.below(2)];
  return {
    id: `routine-${row}`,
    time: onDay(1 + Math.floor(row / 10), row % 10),
    title: `People hear of a ${CUES[top]} in the town of ${coined(2 * row)} near ${coined(2 * row + 1)}`,
    text: "",
    audience: audienceAt(row),
    votes: votesFor(top, 8 * (8 + random.below(5))),
  };
});

const tolls = [16, 17, 18, 19, 20].flatMap((day) => coverage(`tolls${day}`, day, "angry", TOLLS));
const ferry = coverage("ferry", 18, "sad", FERRY).map((story, row) => ({
  ...story,
  votes: votesFor(row % 2 ? "angry" : "sad"),
}));
const odd = {
  id: "odd",
  time: onDay(19),
  title: "People hear of a <script>funeral</script> in the town",
  text: "",
};

/** The third week: a row over tolls, a wreck that two outlets' readers take differently, and a funeral that amuses. */
export const WEEK = [
  ...routine.slice(140),
  ...[...tolls, ...ferry].map((story, row) => ({ ...story, audience: audienceAt(row) })),
  { ...odd, audience: "Herald", link: "javascript:alert(1)", votes: { joy: 900, sad: 2, angry: 2 } },
  {
    ...odd,
    id: "lone",
    title: "People hear of a funeral in the city",
    audience: "Herald",
    votes: { joy: 1, sad: 0, angry: 0 },
  },
];

export const threeWeeks = [...routine.slice(0, 140), ...WEEK];
