import "./report.css";
import type { JSX } from "preact";
import { paletteOf } from "../../src/base/palette.js";
import type { Report } from "../../src/server/schemas/report.js";
import type { ModelCard } from "../../src/server/schemas/results.js";
import { exportReport, fetchReport } from "../api.js";
import { dayOf, daysOf, periodOf, type Span } from "../days.js";
import { spanName } from "../format.js";
import { Download } from "../parts/download.js";
import { PeriodPicker } from "../parts/period-picker.js";
import { Failure, Loading, NoTimes, Notes } from "../parts/states.js";
import { amend, type Params } from "../route.js";
import { useRequest } from "../use-request.js";
import { Drivers, Events, Surprises } from "./causes.js";
import { Groups } from "./groups.js";
import { Mood } from "./mood.js";

interface Props {
  model: ModelCard;
  params: Params;
}

const WEEK = 7;

function Findings({ report }: { report: Report }): JSX.Element {
  const parts = { report, palette: paletteOf(report.labels) };
  return (
    <>
      <Mood {...parts} />
      {report.by !== null && <Groups {...parts} />}
      <Drivers {...parts} />
      <Events {...parts} />
      <Surprises {...parts} />
      <Notes notes={report.notes} />
    </>
  );
}

function DatedReport({ model, params, whole }: Props & { whole: Span }): JSX.Element {
  const asked = periodOf(params, whole);
  const query = { model: model.name, ...daysOf(asked), by: params.by };
  const {
    value: report,
    latest,
    error,
    isLoading,
    retry,
  } = useRequest((signal) => fetchReport(query, signal), [model, ...Object.values(query)]);
  const period = periodOf(report ?? params, whole) ?? [whole[1] - WEEK + 1, whole[1]];
  const groupings = [...new Set([...(latest?.groupings ?? []), ...(params.by ? [params.by] : [])])];
  return (
    <div class="page report">
      <header class="page-head">
        <h1>How readers felt, {spanName(period)}</h1>
        {report && (
          <div class="actions">
            <Download
              name={`${model.name}-${report.since}-to-${report.until}.html`}
              content={() => exportReport(query)}
            >
              Download the report
            </Download>
          </div>
        )}
      </header>
      <div class="controls">
        <PeriodPicker period={period} whole={whole} onChange={(days) => amend(daysOf(days))} />
        {groupings.length > 0 && (
          <label class="control">
            Group by
            <select
              value={params.by ?? ""}
              onChange={({ currentTarget }) => amend({ by: currentTarget.value || undefined })}
            >
              <option value="">nothing</option>
              {groupings.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {isLoading && (
        <Loading>Making the report. It learns from the earlier stories first, which takes a while.</Loading>
      )}
      {error && <Failure error={error} retry={retry} />}
      {report && <Findings report={report} />}
    </div>
  );
}

export function ReportView(props: Props): JSX.Element {
  const { period } = props.model;
  return period ? <DatedReport {...props} whole={[dayOf(period[0]), dayOf(period[1])]} /> : <NoTimes />;
}
