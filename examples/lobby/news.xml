<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Today in the house</title>
    <link>https://example.com/</link>
    <description>Notices for guests</description>
    <item><title>Breakfast is served in the garden room from 6:30 to 10:30</title></item>
    <item><title>The airport shuttle leaves from the main door on the hour</title></item>
    <item><title>A guided walk through the old town starts here at 14:00</title></item>
    <item><title>The roof terrace is open until midnight</title></item>
  </channel>
</rss>
