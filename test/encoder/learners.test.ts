import { ENGLISH_ENCODER } from "../../src/vectors/encoder/index.js";
import { describeLearner, learnerNames } from "../support/learner-conformance.js";

for (const name of learnerNames({ withEncoder: true })) describeLearner(name, ENGLISH_ENCODER);
