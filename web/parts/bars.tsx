/** The ways in which shares are drawn. A colour always comes with its label in words. */
import type { ComponentChildren, JSX } from "preact";
import { percent, points, range } from "../format.js";
import { type Amounts, type Palette, ranked, topOf } from "../shares.js";

interface Props {
  shares: Amounts;
  palette: Palette;
}

const MOST_BARS = 12;

export function Swatch({ colour, children }: { colour?: string; children: ComponentChildren }): JSX.Element {
  return (
    <span class="swatch" style={{ "--colour": colour }}>
      {children}
    </span>
  );
}

export function Legend({ palette }: { palette: Palette }): JSX.Element {
  return (
    <ul class="legend" aria-label="Colours">
      {Array.from(palette, ([label, colour]) => (
        <li key={label}>
          <Swatch colour={colour}>{label}</Swatch>
        </li>
      ))}
    </ul>
  );
}

export function describeShares(shares: Amounts): string {
  return ranked(shares)
    .filter(([, share]) => share >= 0.005)
    .map(([label, share]) => `${label} ${percent(share)}`)
    .join(", ");
}

/** A coloured piece for each label, to fill a row or a column. */
export function Segments({ shares, palette }: Props): JSX.Element {
  return (
    <>
      {Array.from(
        palette,
        ([label, colour]) =>
          shares[label] >= 0.005 && (
            <i key={label} style={{ flexGrow: 100 * shares[label], background: colour }} />
          ),
      )}
    </>
  );
}

/** All the shares in one stacked bar. */
export function Mix({ shares, palette }: Props): JSX.Element {
  const description = describeShares(shares);
  return (
    <span class="mix" role="img" aria-label={description} title={description}>
      <Segments shares={shares} palette={palette} />
    </span>
  );
}

interface BarsProps extends Props {
  /** Drawn as ticks, with each share's difference from it. */
  baseline?: Amounts;
  /** Drawn as lines. */
  intervals?: Record<string, [number, number]> | null;
}

/** A bar for each label, largest first. */
export function Bars({ shares, palette, baseline, intervals }: BarsProps): JSX.Element {
  return (
    <table class="bars">
      {(baseline || intervals) && (
        <thead>
          <tr>
            <td colSpan={2} />
            <th scope="col">Share</th>
            {intervals && <th scope="col">Range</th>}
            {baseline && <th scope="col">Gap</th>}
          </tr>
        </thead>
      )}
      <tbody>
        {ranked(shares)
          .slice(0, MOST_BARS)
          .map(([label, share]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td class="track">
                <div>
                  <i style={{ width: `${100 * share}%`, background: palette.get(label) }} />
                  {baseline && <b style={{ left: `${100 * baseline[label]}%` }} />}
                  {intervals && (
                    <s
                      style={{
                        left: `${100 * intervals[label][0]}%`,
                        right: `${100 * (1 - intervals[label][1])}%`,
                      }}
                    />
                  )}
                </div>
              </td>
              <td class="amount">{percent(share)}</td>
              {intervals && <td class="amount quiet">{range(intervals[label])}</td>}
              {baseline && <td class="amount quiet">{points(share - baseline[label])}</td>}
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** One label's share in words, above all the shares as one bar. It is the largest unless `label` names another. */
export function Leader({
  name,
  label,
  shares,
  palette,
}: Props & { name?: string; label?: string }): JSX.Element {
  const shown = label ?? topOf(shares);
  return (
    <span class="leader">
      <span>
        {name && <bdi class="quiet">{name} </bdi>}
        {shown} <b>{percent(shares[shown])}</b>
      </span>
      <Mix shares={shares} palette={palette} />
    </span>
  );
}
