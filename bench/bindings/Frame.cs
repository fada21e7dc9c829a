// The frame of frame.c, through C#.
using System.Diagnostics;
using Scree;

var view = new Rect(0, 0, int.Parse(args[0]), int.Parse(args[1]));
var pixels = new Color[view.Width * view.Height];
var least = new double[200];
Array.Fill(least, double.MaxValue);
for (int run = 0; run < 10; ++run)
{
    using World world = World.Create(new() { Bounds = view }, null, new() { Threads = 1 });
    world.Place(new Rect(0, 20, view.Width / 2, view.Height / 3), new() { Material = world.FindMaterial("sand") });
    for (int index = 0; index < 20; ++index)
        world.AddBody(new Rect(15 * index, 0, 10, 10), new() { Material = world.FindMaterial("wood") });
    for (int frame = 0; frame < least.Length; ++frame)
    {
        long start = Stopwatch.GetTimestamp();
        world.Step();
        world.Render(view, pixels);
        world.ListEvents();
        least[frame] = Math.Min(least[frame], Stopwatch.GetElapsedTime(start).TotalMilliseconds);
    }
}
Console.WriteLine($"{least.Average():F3}");
