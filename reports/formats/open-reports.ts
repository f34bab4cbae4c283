import type { Report } from '../types.ts';
import { renderAs } from './policy-report.ts';

/** OpenReports is the Policy Report API under a new group and new kinds. */
export const render = (report: Report): string => renderAs(report, 'openreports.io/v1alpha1', 'Report');
