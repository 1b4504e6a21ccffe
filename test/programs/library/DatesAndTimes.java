import static support.Show.*;

import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

public class DatesAndTimes {
    public static void main(String[] args) throws Exception {
        ZonedDateTime beforeGap = ZonedDateTime.of(2021, 3, 28, 1, 30, 0, 0, ZoneId.of("Europe/Paris"));
        show("across the gap", beforeGap.plusHours(1) + " " + beforeGap.withZoneSameInstant(ZoneId.of("Asia/Kathmandu")));
        LocalDate leap = LocalDate.parse("2020-02-29");
        show("calendar", List.of(leap.plusYears(1), leap.with(TemporalAdjusters.lastInMonth(DayOfWeek.MONDAY)), Period.between(leap, beforeGap.toLocalDate()), leap.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)));
        show("duration", Duration.parse("P2DT3H4M").dividedBy(7));
        show("formatted", beforeGap.format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy, h:mm a xxx", Locale.US)));
        result("no such day", () -> LocalDate.parse("2021-02-29"));
        SimpleDateFormat legacy = new SimpleDateFormat("yyyy-MM-dd HH:mm", Locale.US);
        legacy.setTimeZone(TimeZone.getTimeZone("America/New_York"));
        show("legacy", legacy.parse("1999-12-31 23:59").toInstant());
        show("the host's zone", ZoneId.systemDefault() + " " + new Date(0));

        long millis = System.currentTimeMillis();
        long nanos = System.nanoTime();
        Thread.sleep(20);
        show("clocks advance", (System.nanoTime() - nanos >= 20_000_000) + " " + Instant.now().isAfter(Instant.ofEpochMilli(millis + 15)));
        show("it is now", Year.now().getValue() >= 2024);
    }
}
